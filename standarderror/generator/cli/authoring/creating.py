"""What the authoring verbs share: naming a lecture, and writing files that are not there yet."""

import re
from collections.abc import Mapping
from pathlib import Path

import yaml

from standarderror.generator.course.contents import place_lectures
from standarderror.generator.course.log import Log
from standarderror.generator.course.names import FOLDER, slug_of
from standarderror.generator.course.toml_lines import FILE
from standarderror.generator.model.course import INTRODUCTION, Course
from standarderror.generator.model.problems import UsageError


def create(path: Path, content: bytes) -> bool:
    """Write a file unless something has that name, and say whether it was written."""
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("xb") as file:
            file.write(content)
    except FileExistsError:
        return False
    return True


def free_slug(course: Course, name: str) -> str:
    """The slug for `name`, `name.md` or `lectures/name.md`. Raises UsageError if it is taken."""
    path = f"{FOLDER}/{name.removeprefix(f'{FOLDER}/')}"
    slug = slug_of(path) or slug_of(f"{path}.md")
    if (
        not slug
        or slug.lower().split("/")[0] == INTRODUCTION
        or re.search(r'^-|[\x00-\x1f\\:*?"<>|]', slug)
    ):
        raise UsageError(f"`{name}` cannot name a lecture. Use a name such as covariate-shift.")
    if "/" in slug and not course.settings.contents:
        raise UsageError(f"a nested lecture is built only if listed. Set `contents` in {FILE}.")
    for source in course.sources:
        if source.slug.casefold() == slug.casefold():
            raise UsageError(
                f"{source.path} exists already, so nothing was written. Give another SLUG."
            )
    return slug


def listing_advice(course: Course, slug: str) -> str:
    """What to tell the author of a new nested lecture that no entry of `contents` matches."""
    if "/" not in slug or place_lectures(course.settings.contents, [slug], Log(FILE)):
        return ""
    return f' It is built once you add "{slug}" to `contents` in {FILE}.'


def create_lecture(course: Course, path: str, text: str) -> None:
    if not create(course.root / path, text.encode()):
        raise UsageError(f"{path} exists already, and was left as it is.")


def front_matter(keys: Mapping[str, object]) -> str:
    header = yaml.safe_dump(dict(keys), allow_unicode=True, sort_keys=False, width=10_000)
    return f"---\n{header}---\n\n" if keys else ""


def as_title(name: str) -> str:
    words = re.sub(r"[-_\s]+", " ", name).strip()
    return words[:1].upper() + words[1:]
