"""What a lecture's code imports outside its solutions. A package's name can give an answer away."""

from pathlib import Path

from standarderror.generator.model.course import Course
from standarderror.generator.model.lecture import Block, Lecture
from standarderror.generator.model.solutions import steps_in_solutions
from standarderror.generator.run.packages import imported_files, imported_modules, versions


def packages_outside_solutions(course: Course, lecture: Lecture) -> frozenset[str]:
    return frozenset(versions(imported_modules(*_code_and_folders(course, lecture))))


def modules_outside_solutions(course: Course, lecture: Lecture) -> set[str]:
    """The paths of the course's own."""
    files = imported_files(*_code_and_folders(course, lecture))
    inside = (file for file in files if file.is_relative_to(course.root))
    return {file.relative_to(course.root).as_posix() for file in inside}


def _code_and_folders(course: Course, lecture: Lecture) -> tuple[list[str], list[Path]]:
    withheld = steps_in_solutions(lecture)
    code = [
        step.code
        for index, step in enumerate(lecture.steps)
        if isinstance(step, Block) and step.options.eval and index not in withheld
    ]
    return code, [course.root / lecture.source.folder, course.root]
