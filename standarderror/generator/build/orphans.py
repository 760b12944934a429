"""Pin files that a renamed or deleted lecture left behind."""

from standarderror.generator.model.course import Course
from standarderror.generator.model.problems import Problem


def orphans(course: Course) -> tuple[Problem, ...]:
    owned = {source.pins_path for source in course.sources}
    return tuple(
        Problem(
            path,
            1,
            "this pin file has no lecture",
            "If the lecture was renamed, rename this file to match. If it is gone, run:",
            command=("pin",),
        )
        for path in course.pin_files
        if path not in owned
    )
