"""Joining printed pages into one PDF, with links, bookmarks and page numbers."""

from __future__ import annotations

import io
from collections.abc import Iterable, Mapping
from typing import NamedTuple
from urllib.parse import unquote

from pikepdf import Array, Dictionary, Name, Object, ObjectStreamMode, OutlineItem, Pdf

from standarderror.generator.formats.pdf.addresses import path_in_site, public_url


class Bookmark(NamedTuple):
    """A line of the PDF's outline, which leads to `anchor` on the site's page at `path`."""

    depth: int
    title: str
    path: str
    anchor: str = ""


class Printout:
    """One page of the site as the browser printed it."""

    def __init__(self, content: bytes) -> None:
        self.pdf = Pdf.open(io.BytesIO(content))
        indexes = {page.obj.objgen: index for index, page in enumerate(self.pdf.pages)}
        # For each id: the index of its sheet, and where on that sheet it is.
        self.places: dict[str, tuple[int, list[Object]]] = {"": (0, [Name.Fit])}
        named = self.pdf.Root.get(Name.Dests, Dictionary())
        for name, place in named.items():
            sheet, *position = place.as_list()
            self.places[unquote(name[1:])] = indexes[sheet.objgen], position
        # Two lectures may use one id, so a binding points each link at its place, not at a name.
        if Name.Dests in self.pdf.Root:
            del self.pdf.Root.Dests

    def __len__(self) -> int:
        return len(self.pdf.pages)

    def sheet_of(self, anchor: str) -> int:
        return self.places.get(anchor, self.places[""])[0]


class Binding:
    """The `printouts` in their order, by their path in the site. The first takes in the others.

    `root` is the site's public address, or "". Links between the printouts stay inside the PDF.
    """

    def __init__(self, printouts: Mapping[str, Printout], root: str) -> None:
        self._printouts, self._root = printouts, root
        first, *others = printouts.values()
        self._pdf = first.pdf
        self._starts, count = {}, 0
        for path, printout in printouts.items():
            self._starts[path], count = count, count + len(printout)
        for printout in others:
            self._pdf.pages.extend(printout.pdf.pages)
        self._sheets = list(self._pdf.pages)
        ends = [*self._starts.values(), count][1:]
        for (path, start), end in zip(self._starts.items(), ends, strict=True):
            for sheet in self._sheets[start:end]:
                links = sheet.obj.get(Name.Annots, Array()).as_list()
                sheet.obj.Annots = Array([link for link in links if self._redirect(link, path)])
        if others:
            self._drop_tags()

    def add_margins(self, margins: Printout) -> None:
        """Lay each sheet of `margins` under the sheet of the same number."""
        for sheet, margin in zip(self._sheets, margins.pdf.pages, strict=True):
            # A screen reader skips what is marked as an artifact.
            form = self._pdf.copy_foreign(margin.as_form_xobject())
            name = sheet.add_resource(form, Name.XObject, Name("/Margins"))
            sheet.contents_add(f"/Artifact BMC q {name} Do Q EMC\n".encode(), prepend=True)

    def add_bookmarks(self, bookmarks: Iterable[Bookmark]) -> None:
        with self._pdf.open_outline() as outline:
            parents = [(-1, outline.root)]
            for depth, title, path, anchor in bookmarks:
                while parents[-1][0] >= depth:
                    parents.pop()
                item = OutlineItem(title, self._place(path, anchor))
                parents[-1][1].append(item)
                parents.append((depth, item.children))
        self._pdf.Root.PageMode = Name.UseOutlines

    def finish(self, title: str, author: str) -> bytes:
        """Equal printouts give equal bytes: the browser's dates are left out."""
        about = Dictionary(Title=title, Author=author, Creator="standarderror")
        self._pdf.trailer.Info = self._pdf.make_indirect(about)
        file = io.BytesIO()
        self._pdf.save(file, deterministic_id=True, object_stream_mode=ObjectStreamMode.generate)
        return file.getvalue()

    def _place(self, path: str, anchor: str) -> Array:
        places = self._printouts[path].places
        index, position = places.get(anchor, places[""])
        return Array([self._sheets[self._starts[path] + index].obj, *position])

    def _redirect(self, link: Object, path: str) -> bool:
        """Point a link on the page at `path` to its place in the PDF or on the web, if any."""
        if Name.Dest in link:
            link.Dest = self._place(path, unquote(str(link.Dest)[1:]))
            return True
        url = str(link.A.URI)
        target = path_in_site(url) or path_in_site(url, self._root) or ""
        if inside := self._printouts.keys() & {target, f"{target}/index.html"}:
            link.Dest = self._place(inside.pop(), unquote(url.partition("#")[2]))
            del link.A
            return True
        link.A.URI = public_url(url, self._root)
        return bool(str(link.A.URI))

    def _drop_tags(self) -> None:
        """The structure that a screen reader follows would describe only the first printout."""
        for name in (Name.StructTreeRoot, Name.MarkInfo):
            if name in self._pdf.Root:
                del self._pdf.Root[name]
