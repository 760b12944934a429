"""A nested lecture's folder of the site lies inside another's, so their files can collide."""

from collections.abc import Iterator, Mapping
from pathlib import PurePosixPath

from standarderror.generator.course.toml_lines import FILE
from standarderror.generator.model.course import Course
from standarderror.generator.model.problems import Problem
from standarderror.generator.model.urls import DECK
from standarderror.generator.site.model import Outline


def address_clashes(course: Course, outlines: Mapping[str, Outline]) -> Iterator[Problem]:
    """Two lectures may share an address only to publish the same file there."""
    by_key = {slug.casefold(): outline for slug, outline in outlines.items()}
    for key, inner in by_key.items():
        while key := key.rpartition("/")[0]:
            if (outer := by_key.get(key)) and (address := _clash(outer, inner)):
                slug = inner.source.slug
                message = (
                    f"the lecture `{slug}` and {outer.source.path} both need lectures/{address}"
                )
                advice = "Rename one of the lectures, or the file that is linked to."
                yield Problem(FILE, course.places[slug].line, message, advice)


def _clash(outer: Outline, inner: Outline) -> str:
    own = _files(inner)
    folders = {str(folder) for address in own for folder in PurePosixPath(address).parents}
    for address, origin in _files(outer).items():
        if address in folders or own.get(address, origin) != origin:
            return address
        if any(str(folder) in own for folder in PurePosixPath(address).parents):
            return address
    return ""


def _files(outline: Outline) -> dict[str, str]:
    """What each address is made from. In lower case, as some disks do not tell the cases apart."""
    source = outline.source
    made = dict.fromkeys(("index.html", f"{source.name}.ipynb", f"{source.name}.md"), source.path)
    made |= {DECK: source.path} if outline.has_slides else {}
    files = made | dict(outline.files)
    return {f"{source.slug}/{name}".casefold(): origin for name, origin in files.items()}
