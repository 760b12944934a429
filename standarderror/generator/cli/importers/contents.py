"""A book's table of contents as the `contents` setting, whose parts do not nest."""

from collections.abc import Callable, Iterator, Sequence

from standarderror.generator.cli.importers.books.book import Entry
from standarderror.generator.cli.importers.layout import Layout


def contents(
    entries: Sequence[Entry], layout: Layout, title_of: Callable[[str], str]
) -> Iterator[object]:
    """A heading is a part, and so is a chapter that has sections and is in no part."""
    for entry in entries:
        slugs = [layout.slug(each.path) for each in entry.flattened() if each.path in layout.pages]
        if entry.children and slugs:
            yield {"part": entry.title or title_of(entry.path) or slugs[0], "lectures": slugs}
        else:
            yield from slugs
