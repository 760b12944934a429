"""Which paths are lectures, and what they are called."""

import unicodedata

from standarderror.generator.course.ignore import is_ignored
from standarderror.generator.model.course import INTRODUCTION

FOLDER = "lectures"
ENDINGS = ("md", "qmd", "markdown")
PINS_ENDING = ".pins.toml"
# A name that starts with this is set aside by the author, as in Quarto.
PARKED = "_"


def is_markdown_or_pins(path: str) -> bool:
    """Whether a file is of a kind that the generator reads, and so is no data of the code's."""
    return path.lower().endswith((PINS_ENDING, *(f".{ending}" for ending in ENDINGS)))


def slug_of_pins(path: str) -> str | None:
    """The slug of the lecture that a pin file would belong to. Other files have none."""
    return slug_of(path.removesuffix(PINS_ENDING) + ".md") if path.endswith(PINS_ENDING) else None


def slug_of(path: str) -> str | None:
    """The slug of `lectures/SLUG.md` or `lectures/SLUG/index.md`. Other files have none."""
    *folders, name = path.split("/")
    stem, _, ending = name.rpartition(".")
    if folders[:1] != [FOLDER] or len(folders) > 2 or ending.lower() not in ENDINGS:
        return None
    if stem.lower() == "index":
        slug = folders[1] if folders[1:] else INTRODUCTION
    elif folders[1:] or stem.upper() == "README":
        return None
    else:
        slug = stem
    # macOS saves é as e and an accent, and the address must not depend on that.
    slug = unicodedata.normalize("NFC", slug).strip()
    return slug if slug and not slug.startswith(PARKED) and not is_ignored(slug) else None
