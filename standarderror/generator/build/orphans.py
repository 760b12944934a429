"""Pin files that a renamed or deleted lecture left behind."""

from standarderror.generator.model.course import Course
from standarderror.generator.model.problems import Problem


def orphans(course: Course) -> tuple[Problem, ...]:
    return tuple(
        Problem(
            path,
            1,
            "this pin file has no lecture",
            "If the lecture was renamed, rename this file to match. If it is gone, run:",
            command=("pin",),
        )
        for path in course.orphans
    )
