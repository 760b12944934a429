"""What a lecture's code imports outside its solutions. A package's name can give an answer away."""

from pathlib import Path

from standarderror.generator.model.course import Course
from standarderror.generator.model.lecture import Block, Lecture
from standarderror.generator.model.solutions import steps_in_solutions
from standarderror.generator.run.packages import imported_files, imported_modules, versions


def packages_outside_solutions(course: Course, lecture: Lecture) -> frozenset[str]:
    code, folders = _code_and_folders(course, lecture, steps_in_solutions(lecture))
    return frozenset(versions(imported_modules(code, folders)))


def modules_imported(course: Course, lecture: Lecture, left_out: frozenset[int]) -> set[str]:
    """The paths of the course's own, whichever step imports them but those `left_out`."""
    files = imported_files(*_code_and_folders(course, lecture, left_out))
    inside = (file for file in files if file.is_relative_to(course.root))
    return {file.relative_to(course.root).as_posix() for file in inside}


def _code_and_folders(
    course: Course, lecture: Lecture, left_out: frozenset[int]
) -> tuple[list[str], list[Path]]:
    code = [
        step.code
        for index, step in enumerate(lecture.steps)
        if isinstance(step, Block) and step.options.eval and index not in left_out
    ]
    return code, [course.root / lecture.source.folder, course.root]
