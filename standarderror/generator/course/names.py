"""Which paths are lectures, and what they are called."""

import unicodedata

from standarderror.generator.model.course import INTRODUCTION

FOLDER = "lectures"
ENDINGS = ("md", "qmd", "markdown")
# Editors' lock and backup files, and `_` for what the author sets aside, as in Quarto.
IGNORED = (".", "#", "~", "_")


def is_markdown_or_pins(path: str) -> bool:
    """Whether a file is of a kind that the generator reads, and so is no data of the code's."""
    return path.lower().endswith((".pins.toml", *(f".{ending}" for ending in ENDINGS)))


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
    return slug if slug and not slug.startswith(IGNORED) else None
