"""`new`: a draft that follows the last episode."""

import datetime

from standarderror.generator.cli.authoring.creating import (
    as_title,
    create_lecture,
    free_slug,
    front_matter,
    listing_advice,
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
    folder = slug.rpartition("/")[0]
    beside = [each for each in course.sources if each.slug.rpartition("/")[0] == folder]
    fronts = (read_front_matter((course.root / each.path).read_bytes()) for each in beside)
    last = max(fronts, key=lambda front: front.episode or 0, default=FrontMatter())
    # In a course that `contents` orders, a lone number or date would move the lecture to the front.
    is_numbered = last.episode is not None or not course.settings.contents
    episode = (last.episode or 0) + 1 if is_numbered else None
    keys = {
        "title": as_title(slug.rpartition("/")[2]),
        "series": last.series,
        "arc": last.arc,
        "episode": episode,
        "date": (is_numbered or last.date) and datetime.date.today(),
        "draft": True,
    }
    path = f"{FOLDER}/{slug}.md"
    header = front_matter({key: value for key, value in keys.items() if value})
    create_lecture(course, path, header + BODY)
    draft = f"a draft of episode {episode}" if episode else "a draft"
    advice = listing_advice(course, slug) or " Watch it with `serve`."
    return Summary(f"Wrote {path}, {draft}.{advice}")
