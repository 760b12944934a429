"""`new`: a draft that follows the last episode."""

import datetime

from standarderror.generator.cli.authoring.creating import (
    as_title,
    create_lecture,
    free_slug,
    front_matter,
)
from standarderror.generator.cli.verbs.summary import Summary
from standarderror.generator.course.names import FOLDER
from standarderror.generator.markdown.reader import read_front_matter
from standarderror.generator.model.course import Course
from standarderror.generator.model.lecture import FrontMatter

BODY = """\
Say what this lecture puts to the test.

<!--
A `python` fence runs, `{python} value:.3f` quotes a result, and
[these words]{check="value > 0"} are checked. Remove `draft: true` to publish.
-->
"""


def new(course: Course, name: str) -> Summary:
    slug = free_slug(course, name)
    fronts = (read_front_matter((course.root / each.path).read_bytes()) for each in course.sources)
    last = max(fronts, key=lambda front: front.episode or 0, default=FrontMatter())
    keys = {
        "title": as_title(slug),
        "series": last.series,
        "arc": last.arc,
        "episode": (last.episode or 0) + 1,
        "date": datetime.date.today(),
        "draft": True,
    }
    path = f"{FOLDER}/{slug}.md"
    header = front_matter({key: value for key, value in keys.items() if value})
    create_lecture(course, path, header + BODY)
    return Summary(f"Wrote {path}, a draft of episode {keys['episode']}. Watch it with `serve`.")
