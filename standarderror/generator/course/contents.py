"""The `contents` setting: which lectures it lists, in what order and in which parts."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Sequence

from standarderror.generator.course.log import Log
from standarderror.generator.course.names import FOLDER, slug_of
from standarderror.generator.course.spelling import suggestion
from standarderror.generator.course.toml_lines import strings
from standarderror.generator.model.course import INTRODUCTION, ContentsEntry, ContentsPlace

_EXAMPLE = 'as in ["welcome", { part = "Regression", lectures = ["regression/*"] }]'
_WILDCARDS = {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]"}


def read_contents(value: object, text: str, line: int, log: Log) -> tuple[ContentsEntry, ...]:
    """The setting, which starts at `line` of `text`, as one flat list."""
    if not isinstance(value, list):
        log.error(line, "the setting `contents` cannot be used", f"Make it a list, {_EXAMPLE}.")
        return ()
    ahead = strings(text, line)

    def advance_to(typed: str) -> int:
        nonlocal line
        line = next((at for string, at in ahead if string == typed), line)
        return line

    def entries(item: object, part: str) -> Iterator[ContentsEntry]:
        if isinstance(item, str):
            yield ContentsEntry(item, part, advance_to(item))
        elif part or not isinstance(item, dict):
            fault = "a part within a part" if isinstance(item, dict) else f"`{item}`"
            log.error(line, f"`contents` cannot hold {fault}", f"List slugs in quotes, {_EXAMPLE}.")
        else:
            title, lectures = item.get("part"), item.get("lectures")
            title = title.strip() if isinstance(title, str) else ""
            for key, each in item.items():
                if isinstance(each, str):
                    advance_to(each)
                elif key == "lectures" and isinstance(each, list) and title:
                    yield from (entry for name in each for entry in entries(name, title))
            if item.keys() != {"part", "lectures"} or not title or not isinstance(lectures, list):
                message = "a part needs a title as `part`, a list as `lectures`, and no other key"
                log.error(line, message, f"Write it {_EXAMPLE}.")

    return tuple(entry for item in value for entry in entries(item, ""))


def place_lectures(
    entries: Sequence[ContentsEntry], slugs: Collection[str], log: Log
) -> dict[str, ContentsPlace]:
    """Those of `slugs` that are listed. A name wins over a pattern, and else the first pattern."""
    by_key = {slug.casefold(): slug for slug in slugs}
    places: dict[str, ContentsPlace] = {}
    patterns = []
    for rank, entry in enumerate(entries):
        key = key_of(entry)
        # A slug may itself start with `lectures/`, and then it wins over the path of that name.
        nested = _as_key(entry.typed.strip())
        if nested != key and any(map(_pattern(nested).fullmatch, by_key)):
            key = nested
        if key == INTRODUCTION and key in by_key:
            continue  # It has its place above the syllabus.
        if not (slug := by_key.get(key)):
            patterns.append((key, ContentsPlace(rank, entry.part, entry.line)))
        elif slug in places:
            message = f"`{entry.typed}` is already in `contents`, at line {places[slug].line}"
            log.error(entry.line, message, "List each lecture once.")
        else:
            places[slug] = ContentsPlace(rank, entry.part, entry.line)
    by_key.pop(INTRODUCTION, None)
    for key, place in patterns:
        pattern = _pattern(key)
        matches = [slug for other, slug in by_key.items() if pattern.fullmatch(other)]
        places |= {slug: place for slug in matches if slug not in places}
        if not matches:
            message = f"`{entries[place.rank].typed}` in `contents` matches no lecture"
            log.error(place.line, message, _advice(key, by_key.values()))
    return places


def key_of(entry: ContentsEntry) -> str:
    """An entry as a slug in lower case. It may be typed as a path: `lectures/a/index.md`."""
    name = entry.typed.strip().replace("\\", "/")
    return _as_key(name.removeprefix("./").removeprefix(f"{FOLDER}/"))


def _as_key(name: str) -> str:
    name = unicodedata.normalize("NFC", name).rstrip("/")
    return (slug_of(f"{FOLDER}/{name}") or name).casefold().removesuffix("/index")


def _pattern(key: str) -> re.Pattern[str]:
    pieces = re.split(r"(\*\*/?|[*?])", key)
    return re.compile("".join(_WILDCARDS.get(each) or re.escape(each) for each in pieces))


def _advice(key: str, slugs: Collection[str]) -> str:
    if any(slug.casefold().startswith(f"{key}/") for slug in slugs):
        return f"For the lectures in that folder, write `{key}/*`."
    return suggestion(key, slugs) if slugs else "Write that lecture, or remove the entry."
