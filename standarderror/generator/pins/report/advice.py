"""What to tell the author to do about drift, or about a pin file that cannot be used."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from standarderror.generator.model.change import Change
from standarderror.generator.model.lecture import Lecture
from standarderror.generator.model.problems import Problem
from standarderror.generator.model.results import Run
from standarderror.generator.pins.file.reading import Unusable
from standarderror.generator.pins.pin import FORMAT, PinFile
from standarderror.generator.pins.report.wording import described, may_have_traded


def advised(
    changes: Sequence[Change], lecture: Lecture, run: Run, pinned: PinFile
) -> list[Problem]:
    """The changes as problems with one ending, which the reporter then prints once."""
    problems = [described(change, lecture) for change in changes]
    drifted = [change for change in changes if change.old and change.new]
    cause = _changed_versions(pinned.versions, run.versions) if drifted else ""
    if not pinned.pins:
        cause = f"{lecture.source.pins_path} is missing or holds no pins."
    if any(map(may_have_traded, changes)):
        advice = (
            "After this edit it is not certain which pin belongs to which result.\n"
            "If each stands with the right words, run:"
        )
    elif not drifted:
        advice = "If that is as it should be, run:"
    elif len(changes) == 1 and drifted[0].subject == "value":
        advice = "If the new value is right, reread the sentence and run:"
    else:
        advice = "If the new results are right, reread what the lecture says of them and run:"
    command = _pin_command(lecture)
    return [replace(problem, cause=cause, advice=advice, command=command) for problem in problems]


def unusable_problem(lecture: Lecture, unusable: Unusable) -> Problem:
    path, line = lecture.source.pins_path, unusable.line
    if unusable.why == "newer":
        return Problem(
            path,
            line,
            f"this pin file has format {unusable.reason}, and this release reads up to {FORMAT}",
            "Upgrade standarderror: a newer release wrote the file, and `pin` will not replace it.",
        )
    if unusable.why == "conflicted":
        message = "this pin file has a merge conflict"
        advice = "Resolve any conflict in the lecture and its code, then run:"
    else:
        message = f"this pin file is damaged: {unusable.reason}"
        advice = "Restore it from version control. To approve every result afresh instead, run:"
    return Problem(path, line, message, advice, command=_pin_command(lecture))


def _pin_command(lecture: Lecture) -> tuple[str, ...]:
    source = lecture.source
    return "pin", source.path if source.slug.startswith("-") else source.slug


def _changed_versions(pinned: Mapping[str, str], present: Mapping[str, str]) -> str:
    changes = [
        f"{name} {pinned[name]} -> {present[name]}"
        for name in sorted(pinned.keys() & present.keys())
        if pinned[name] != present[name]
    ]
    return "changed since pinning: " + ", ".join(changes) if changes else ""
