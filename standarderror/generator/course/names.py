"""Which paths are lectures, and what they are called."""

import unicodedata

from standarderror.generator.course.ignore import is_ignored
from standarderror.generator.model.course import INTRODUCTION, Settings

FOLDER = "lectures"
ENDINGS = ("md", "qmd", "markdown")
PINS_ENDING = ".pins.toml"
SEEDS_ENDING = ".seeds.toml"
# A name that starts with this is set aside by the author, as in Quarto.
PARKED = "_"


def is_markdown_or_pins(path: str) -> bool:
    """Whether a file is of a kind that the generator reads, and so is no data of the code's."""
    return path.lower().endswith((PINS_ENDING, SEEDS_ENDING, *(f".{ending}" for ending in ENDINGS)))


def slug_of_pins(path: str) -> str | None:
    """The slug of the lecture that a pin file would belong to. Other files have none."""
    return slug_of(path.removesuffix(PINS_ENDING) + ".md") if path.endswith(PINS_ENDING) else None


def slug_of(path: str) -> str | None:
    """The slug of `lectures/SLUG.md` or `lectures/SLUG/index.md`. Other files have none.

    A slug with a `/` is that of a nested file, which is a lecture only if `contents` lists it.
    """
    top, *names = path.split("/")
    stem, _, ending = names.pop().rpartition(".") if names else ("", "", "")
    if top != FOLDER or ending.lower() not in ENDINGS or stem.upper() == "README":
        return None
    if stem.lower() != "index":
        names.append(stem)
    # macOS saves é as e and an accent, and the address must not depend on that.
    names = [unicodedata.normalize("NFC", name).strip() for name in names]
    if any(not name or name.startswith(PARKED) or is_ignored(name) for name in names):
        return None
    return "/".join(names) or INTRODUCTION


def lecture_at(path: str, settings: Settings) -> str | None:
    """The slug that a link to `path` means. Without `contents`, nested Markdown is data."""
    slug = slug_of(path)
    return slug if slug and (settings.contents or "/" not in slug) else None
