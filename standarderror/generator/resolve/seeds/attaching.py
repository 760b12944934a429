"""Attaches the findings of `vary` to values and claims, unless the code or pins changed since."""

from dataclasses import replace

from standarderror.generator.model import words
from standarderror.generator.model.findings import Basis, Finding, Findings
from standarderror.generator.model.nodes import Claimed, Document, InlineValue, Paragraph, Words
from standarderror.generator.model.problems import Problem, has_errors
from standarderror.generator.model.tree import rewrite
from standarderror.generator.resolve.closing import end_section
from standarderror.generator.resolve.context import Context
from standarderror.generator.resolve.seeds.basis import Key, basis_of, keys_of, numbered
from standarderror.generator.resolve.seeds.file import read_findings
from standarderror.generator.resolve.seeds.telling import luck_of


def attach_findings(document: Document, context: Context) -> Document:
    # Text with no code, such as the course's description, has no findings to look for.
    if not context.lecture.steps or (findings := _current_findings(context)) is None:
        return document
    by_key, keys = _by_key(findings), keys_of(context.lecture)

    def attached(node: InlineValue | Claimed) -> InlineValue | Claimed:
        if node.step not in keys:
            return node
        pinned = node.text if isinstance(node, InlineValue) else ""
        return replace(node, luck=luck_of(by_key[keys[node.step]], pinned, findings.runs))

    document = rewrite(document, attached, InlineValue, Claimed)
    note = Paragraph(0, (Words(0, words.WAS_VARIED.format(runs=findings.runs)),))
    return end_section(document, words.REPRODUCIBILITY, note, context)


def _by_key(findings: Findings) -> dict[Key, Finding]:
    places = ((each.blocks, each.kind, each.source) for each in findings.results)
    return dict(zip(numbered(places), findings.results, strict=True))


def _current_findings(context: Context) -> Findings | None:
    course, lecture = context.course, context.lecture
    file = course.root / lecture.source.seeds_path
    context.reads.add(lecture.source.seeds_path)
    if not file.is_file() or not context.run.complete or has_errors(context.run.problems):
        return None
    try:
        findings = read_findings(file.read_bytes())
    except ValueError as error:
        reason = f"cannot be read ({error})"
    else:
        context.reads.update(findings.basis.files)
        changed = _changed(findings.basis, basis_of(course, lecture, findings.basis.files))
        # A claim whose entry is gone would get its tick back.
        if not changed and _by_key(findings).keys() != {*keys_of(lecture).values()}:
            changed = "the file's entries"
        if not changed:
            return findings
        reason = f"no longer match the lecture ({changed} changed)"
    message = f"the findings in {file.name} {reason}, and are left off the page"
    advice, command = "Delete the file, or run:", ("vary", lecture.source.slug)
    context.log.problems.append(
        Problem(lecture.source.path, 1, message, advice, command=command, warning=True)
    )
    return None


def _changed(then: Basis, now: Basis) -> str:
    if then.code != now.code:
        return "its code"
    files = (path for path, digest in then.files.items() if now.files[path] != digest)
    return next(files, "its pins" if then.pins != now.pins else "")
