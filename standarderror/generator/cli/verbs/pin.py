"""Accept what changed into the pin files, once two independent runs agree on it."""

import contextlib
from collections.abc import Sequence

from standarderror.generator.build.driver import Driver, LostArticle
from standarderror.generator.build.flags import Flags
from standarderror.generator.build.pinning.decisions import Pinning
from standarderror.generator.build.pinning.handover import hand_over
from standarderror.generator.build.sharing.conflicts import shared_reads
from standarderror.generator.build.store import Store
from standarderror.generator.cli.verbs.summary import Summary, count, errors
from standarderror.generator.course.discover import select
from standarderror.generator.files import PARTIAL_SUFFIX
from standarderror.generator.model.course import Course
from standarderror.generator.model.inlines import one_line
from standarderror.generator.model.problems import UsageError, has_errors
from standarderror.generator.pins.corrections.recording import CorrectionNote


def pin(
    course: Course, flags: Flags, names: Sequence[str], *, only_new: bool, note: str | None = None
) -> Summary:
    chosen = select(course, names)
    driver = Driver(course, flags, Store(course.root).last_build())
    pinning = Pinning(
        driver, set(chosen if names else ()), only_new, _note(note, only_new, driver.course)
    )
    for folder in {source.folder for source in course.sources}:
        for left_by_a_kill in (course.root / folder).glob(f".*{PARTIAL_SUFFIX}"):
            left_by_a_kill.unlink(missing_ok=True)

    driver.reuse()
    with contextlib.closing(driver):
        driver.update(chosen, pinning.start, pinning.keep, pinning.named)
    with contextlib.suppress(LostArticle):  # Pins need no page. `build` will make it again.
        driver.survey()
    found = driver.problems(chosen)
    runs = {source: run for source, (_, run) in pinning.runs.items()}
    handover = hand_over(driver.stages, runs, pinning.settled)
    not_ours = {*course.orphans, *(each.path for each in {*course.sources} - {*chosen})}
    pinning.problems += [each for each in found if each.path not in not_ours]
    pinning.problems += handover.in_doubt
    pinning.accepted += handover.done
    pinning.changed_files.update(each.path for each in handover.done)
    barred = (*handover.in_doubt, *shared_reads(course.root, driver.records, ()))
    # The workers are new, since forks of one process would agree even on memory addresses.
    with contextlib.closing(driver):
        pinning.decide({problem.path for problem in barred})
    if not names:
        pinning.settle_orphans(handover, [each for each in found if each.path in handover.orphans])

    problems, accepted = (
        driver.located(sorted(each, key=lambda problem: (problem.path, problem.line)))
        for each in (pinning.problems, pinning.accepted)
    )
    changed = len(pinning.changed_files)
    line = f"Updated {count(changed, 'pin file')}." if changed else "No pin changed."
    if pinning.corrected:
        line += f" Recorded {count(pinning.corrected, 'correction')}."
    elif pinning.note:
        line += " No pinned result changed, so the note was not recorded."
    return Summary(
        f"{errors(problems)}. {line}" if has_errors(problems) else line, problems, accepted
    )


def _note(typed: str | None, only_new: bool, course: Course) -> CorrectionNote | None:
    if typed is None:
        return None
    if only_new:
        raise UsageError("--note corrects results that --new leaves as they are. Give one of them.")
    if not (text := one_line(typed.encode(errors="replace").decode())):
        raise UsageError("--note needs words: tell readers why the results changed.")
    return CorrectionNote(text, course.edition.today, course)
