"""From a run to the results that need pins."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from decimal import Decimal

from standarderror.generator.files import digest
from standarderror.generator.model.lecture import Block, FrontMatter, Lecture, Options, Value
from standarderror.generator.model.results import BlockResult, Result, Run, ValueResult
from standarderror.generator.outputs.figure import pin as plots
from standarderror.generator.outputs.figure.kind import Figure
from standarderror.generator.outputs.text.numbers import NUMBER
from standarderror.generator.pins.model import Drawing, Finding, Item, Pin, Tolerance, rewritten

ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+\b")
# Reprs stand in angle brackets, but for those of numpy's random generators.
REPR = re.compile(r"<(?=[^\s=])[^>\n]*(?:>.*(?=>))?|(?<=\)) at 0x[0-9A-F]{8,}")
# Python's own tokenizer would do, but its tokens differ between versions and digests must not.
STRING_OR_LAYOUT = re.compile(
    r"""( (\"{3}|'{3}) (?:\\.|[^\\])*? (?:\2|\Z) | (["']) (?:\\.|[^\\\n])*? (?:\3|\n|\Z) )
        | \#[^\n]* | \s+""",
    re.VERBOSE | re.DOTALL,
)


def findings_in(lecture: Lecture, run: Run, pinned_files: Collection[str]) -> list[Finding]:
    """A file stays guarded once it has a pin, for code may write it only when it is missing."""
    found = list(_blocks(lecture, run))
    tolerance = _tolerance(lecture.front, Options())
    for index, step in enumerate(lecture.steps):
        if isinstance(step, Value):
            pin = Pin("value", step.source, items_of(run.results.get(index)))
            keys = (step.source, step.source)
            found.append(Finding(pin, step.line, keys, index, tolerance, index in run.results))
    for path, sha256 in sorted(run.files.items()):
        if run.complete and (path in run.written or path in pinned_files):
            pin = Pin("file", path, (sha256,))
            found.append(Finding(pin, lecture.links.get(path, 1), (path, path)))
    return found


def items_of(result: Result | None) -> tuple[Item, ...]:
    match result:
        case ValueResult():
            return (_portable(result.text),)
        case BlockResult():
            return tuple(
                Drawing(output.plot, plots.to_pin(output.plot))
                if isinstance(output, Figure)
                else rewritten(output, _portable)  # type: ignore[arg-type]
                for output in result.outputs
            )
    return ()


def _blocks(lecture: Lecture, run: Run) -> Iterator[Finding]:
    blocks = {index: step for index, step in enumerate(lecture.steps) if isinstance(step, Block)}
    digests = {index: _digests(block.code) for index, block in blocks.items()}
    items = {
        index: items_of(run.results.get(index)) if block.options.pin else ()
        for index, block in blocks.items()
    }
    alike = Counter(digests[index][1] for index in blocks if items[index])
    for index, block in blocks.items():
        exact, loose = digests[index]
        label = block.options.label
        # The loose digest outlives an edit to a constant, but may not tell two blocks apart.
        key = "" if label else loose if alike[loose] == 1 else exact
        yield Finding(
            Pin("block", key, items[index], label),
            block.line,
            (exact, loose),
            index,
            _tolerance(lecture.front, block.options),
            known=run.complete or index in run.results,
        )


def _digests(code: str) -> tuple[str, str]:
    """Of the code without its comments and layout; then without its numbers as well."""
    exact, loose = (
        digest(STRING_OR_LAYOUT.sub(r"\1", text).encode())[:12]
        for text in (code, NUMBER.sub("()", code))
    )
    return exact, loose


def _tolerance(front: FrontMatter, options: Options) -> Tolerance:
    rtol = front.rtol if options.rtol is None else options.rtol
    atol = front.atol if options.atol is None else options.atol
    return Tolerance(Decimal(str(rtol or 0)), Decimal(str(atol or 0)))


def _portable(text: str) -> str:
    """Without memory addresses, which differ in every run."""
    return REPR.sub(lambda found: ADDRESS.sub("", found[0]), text) if " at 0x" in text else text
