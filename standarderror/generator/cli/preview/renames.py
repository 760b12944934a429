"""Where a renamed lecture went, so that its open page can follow it."""

from collections.abc import Iterable, Mapping

from standarderror.generator.model.urls import page_folder
from standarderror.generator.site.model import Outline


class Renames:
    """The lectures that were renamed during this preview. `moved` maps their pages' folders."""

    def __init__(self) -> None:
        self.moved: Mapping[str, str] = {}
        # The title of every lecture seen so far, and the lectures that are there now.
        self._titles: dict[str, str] = {}
        self._present: set[str] = set()

    def note(self, outlines: Iterable[Outline]) -> None:
        """A new lecture is one that went if it has its title, or if it alone took its place."""
        titles = {page_folder(each.source.slug): each.title_text for each in outlines}
        came, went = titles.keys() - self._present, self._present - titles.keys()
        moved = {old: new for old, new in self.moved.items() if old not in titles and new in titles}
        for old in self._titles.keys() - titles.keys() - moved.keys():
            found = [new for new in came if titles[new] == self._titles[old]]
            if not found and went == {self.moved.get(old, old)}:
                found = list(came)
            if len(found) == 1:
                moved[old] = found[0]
        self.moved, self._present = moved, set(titles)
        self._titles |= titles
