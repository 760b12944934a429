"""From a run to the results that need pins."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import replace
from decimal import Decimal

from standarderror.generator.files import digest
from standarderror.generator.model.lecture import Block, FrontMatter, Lecture, Options, Value
from standarderror.generator.model.output import Output, Tolerance
from standarderror.generator.model.results import BlockResult, Result, Run, ValueResult
from standarderror.generator.outputs.file.kind import WrittenFile
from standarderror.generator.outputs.text.kind import Text
from standarderror.generator.outputs.text.numbers import NUMBER
from standarderror.generator.pins.leeway.clock import own_stamps
from standarderror.generator.pins.matching.surroundings import surroundings
from standarderror.generator.pins.pin import Candidate, Pin

ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+\b")
# Reprs stand in angle brackets, but for those of numpy's random generators.
REPR = re.compile(r"<(?=[^\s=])[^>\n]*(?:>.*(?=>))?|(?<=\)) at 0x[0-9A-F]{8,}")
# Python's own tokenizer would do, but its tokens differ between versions and digests must not.
STRING_OR_LAYOUT = re.compile(
    r"""( (\"{3}|'{3}) (?:\\.|[^\\])*? (?:\2|\Z) | (["']) (?:\\.|[^\\\n])*? (?:\3|\n|\Z) )
        | \#[^\n]* | \s+""",
    re.VERBOSE | re.DOTALL,
)


def candidates_in(lecture: Lecture, run: Run, files: Collection[str]) -> list[Candidate]:
    """Every block, every inline value, and those linked files that are among `files`."""
    near = surroundings(lecture)
    found = []
    for candidate in (*_blocks(lecture, run), *_values(lecture, run)):
        texts = (text for output in candidate.pin.outputs for text in output.texts())
        clock = own_stamps(texts, run.period)
        pin = replace(candidate.pin, clock=clock, near=near.get(candidate.step or 0, ""))
        found.append(replace(candidate, pin=pin))
    for path in sorted(run.files.keys() & files) if run.complete else ():
        pin = Pin("file", path, (run.written.get(path) or WrittenFile(run.files[path]),))
        found.append(Candidate(pin, lecture.links.get(path, 1), (path, path)))
    return found


def outputs_of(result: Result | None) -> tuple[Output, ...]:
    """What a pin would hold of a result."""
    if isinstance(result, ValueResult):
        return (Text("repr", _without_addresses(result.text)),)
    outputs = result.outputs if isinstance(result, BlockResult) else ()
    return tuple(output.rewritten(_without_addresses) for output in outputs)


def _values(lecture: Lecture, run: Run) -> Iterator[Candidate]:
    tolerance = _tolerance(lecture.front, Options())
    for index, step in enumerate(lecture.steps):
        if isinstance(step, Value):
            pin = Pin("value", step.source, outputs_of(run.results.get(index)))
            keys = (step.source, step.source)
            yield Candidate(pin, step.line, keys, index, tolerance, was_run=index in run.results)


def _blocks(lecture: Lecture, run: Run) -> Iterator[Candidate]:
    blocks = {index: step for index, step in enumerate(lecture.steps) if isinstance(step, Block)}
    digests = {index: _digests(block.code) for index, block in blocks.items()}
    outputs = {
        index: outputs_of(run.results.get(index)) if block.options.pin else ()
        for index, block in blocks.items()
    }
    alike = Counter(digests[index][1] for index in blocks if outputs[index])
    for index, block in blocks.items():
        exact, loose = digests[index]
        label = block.options.label
        # The loose digest outlives an edit to a constant, but may not tell two blocks apart.
        key = "" if label else loose if alike[loose] == 1 else exact
        yield Candidate(
            Pin("block", key, outputs[index], label),
            block.line,
            (exact, loose),
            index,
            _tolerance(lecture.front, block.options),
            block.options.mask,
            was_run=run.complete or index in run.results,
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


def _without_addresses(text: str) -> str:
    """Memory addresses differ in every run."""
    return REPR.sub(lambda found: ADDRESS.sub("", found[0]), text) if " at 0x" in text else text
