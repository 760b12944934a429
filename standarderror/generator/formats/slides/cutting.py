"""Cuts a finished tree into slides: one for each thing to look at, with the prose as notes."""

from dataclasses import replace
from typing import Literal, assert_never

from standarderror.generator.formats.slides import measure, prose
from standarderror.generator.formats.slides.preparing import prepare, unfolded, without_code
from standarderror.generator.formats.slides.slide import Slide
from standarderror.generator.formats.slides.splitting import paginate
from standarderror.generator.model import nodes
from standarderror.generator.model.containers import CONTAINERS, ON_SLIDE, SLIDE
from standarderror.generator.model.nodes import BlockNode, Blocks, Container, Paragraph
from standarderror.generator.model.tree import rewrite, walk

_SHORT_CODE = 5  # lines


def cut_slides(document: nodes.Document) -> tuple[Slide, ...]:
    summary = (Paragraph(1, document.summary),) if document.summary else ()
    deck = _Deck(Slide(1, "title", document.title, summary))
    deck.add(prepare(document.body))
    deck.end_section()
    return tuple(map(_with_footnotes_as_notes, deck.slides))


class _Deck:
    """The slides so far. Prose waits until the next slide or heading shows whose notes it is."""

    def __init__(self, title: Slide) -> None:
        self.slides = [title]
        self._heading = title.heading
        self._unshown: nodes.Heading | None = None  # a heading that no slide has yet
        self._prose: list[BlockNode] = []

    def add(self, body: Blocks) -> None:
        for node in body:
            self._add(node)

    def _add(self, node: BlockNode) -> None:
        match node:
            case nodes.Heading():
                if not node.is_title:
                    above = self._unshown
                    self.end_section(has_parts=above is not None and above.level < node.level)
                    self._heading, self._unshown = node.content, node
            case Container():
                self._add_container(node)
            case nodes.PythonBlock():
                self._add_code(node)
            case Paragraph() | nodes.RawBlock() | nodes.Group():
                is_image = measure.is_image(node)
                if is_image or measure.is_drawn(node) or _has_display(node):
                    self._show((node,))
                else:
                    self._prose.append(node)
            case nodes.Equation() | nodes.ItemList() | nodes.Quotation() | nodes.Listing():
                self._show((node,), can_continue=True)
            case nodes.Captioned() | nodes.Grid() | nodes.ReferenceList() | nodes.Printed():
                self._show((node,))
            case nodes.Picture() | nodes.Embedded() | nodes.Interactive():
                self._show((node,))
            case nodes.Remark():
                self._prose.append(node)
            case nodes.Rule() | nodes.Versions():
                pass
            case _:
                assert_never(node)

    def _add_container(self, node: Container) -> None:
        kind = CONTAINERS[node.kind]
        if node.kind in (SLIDE, ON_SLIDE):
            self._add_own(node)
        elif kind.shape == "tabs":
            for each in node.body:
                self._show((each,)) if isinstance(each, Container) else self._add(each)
        elif kind.shape == "plain" and node.kind != "columns":
            self.add(node.body)
        else:
            # The room should have time to think before it sees the answer.
            later = tuple(filter(_comes_later, walk(node.body, Container)))
            nested = set(walk(tuple(each.body for each in later), Container))
            own = rewrite(node.body, lambda each: () if _comes_later(each) else each, Container)
            self._show((replace(node, body=own),))
            self.add(tuple(each for each in later if each not in nested))

    def _add_own(self, node: Container) -> None:
        """Each heading of the first one's level, and each rule, starts another slide."""
        level = next((each.level for each in node.body if isinstance(each, nodes.Heading)), 0)
        parts: list[tuple[nodes.Heading | None, list[BlockNode]]] = [(None, [])]
        for each in node.body:
            if isinstance(each, nodes.Heading) and each.level <= level:
                parts.append((each, []))
            elif isinstance(each, nodes.Rule):
                parts.append((parts[-1][0], []))
            else:
                parts[-1][1].append(each)
        for index, (heading, body) in enumerate(parts):
            if body or (heading and all(other is not heading for other, _ in parts[index + 1 :])):
                self._show(tuple(body), heading=heading, label=node.label)

    def _add_code(self, node: nodes.PythonBlock) -> None:
        """A room can read a few lines, so longer code is left out. Silent code is a note."""
        options = node.block.options
        is_short = len(node.block.code.strip().split("\n")) <= _SHORT_CODE
        is_captioned = any(each.covers for each in node.captions)
        speaks_for_itself = is_captioned or any(walk(node, nodes.Picture, nodes.Interactive))
        if not options.eval and options.echo:
            self._show((node,), can_continue=True)
        elif node.outputs and is_short and not speaks_for_itself:
            self._show((node,))
        elif node.outputs:
            self._show((without_code(node),))
        elif options.echo:
            self._prose.append(nodes.Listing(node.line, node.block.code, "python"))

    def _show(
        self,
        body: Blocks,
        *,
        can_continue: bool = False,
        heading: nodes.Heading | None = None,
        label: str = "",
    ) -> None:
        """With `can_continue`, the body may be the end of a sentence, which is then shown too."""
        last = self._prose[-1] if self._prose else None
        notes: Blocks = ()
        if can_continue and isinstance(last, Paragraph) and (lead := prose.lead_in(last)):
            body = (lead, *body)
            # A paragraph that ends the last formula's sentence stays with that formula.
            notes = () if prose.ending(last) else (self._prose.pop(),)
        notes = self._settle_prose(is_own=bool(heading)) + notes
        shown = unfolded(body)
        captions = (each.caption for each in walk(shown, nodes.Captioned))
        notes += tuple(
            Paragraph(0, prose.quoted(each)) for each in captions if prose.brief(each) != each
        )
        shown = rewrite(
            shown, lambda f: replace(f, caption=prose.brief(f.caption)), nodes.Captioned
        )
        for index, page in enumerate(paginate(shown)):
            self._append(page, () if index else notes, heading, label, continued=index > 0)

    def _append(
        self,
        body: Blocks,
        notes: Blocks,
        heading: nodes.Heading | None = None,
        label: str = "",
        *,
        continued: bool = False,
    ) -> None:
        if heading is None:
            heading, self._unshown = self._unshown, None
        title, anchor = (heading.content, heading.anchor) if heading else (self._heading, "")
        line = body[0].line if body else 0
        kind: Literal["content", "section"] = "content" if body else "section"
        self.slides.append(Slide(line, kind, title, body, notes, label or anchor, continued))

    def end_section(self, *, has_parts: bool = False) -> None:
        """A section with nothing to show gets its heading, or if it has no parts, its opening."""
        notes = self._settle_prose()
        if self._unshown:
            self._append(() if has_parts else prose.opening(notes), notes)

    def _settle_prose(self, *, is_own: bool = False) -> Blocks:
        """Prose belongs to the slide before it. A section's first is returned, for the next."""
        waiting, self._prose = tuple(self._prose), []
        if waiting and not self._unshown:
            waiting = self._follow_up(waiting)
        early: Blocks = ()
        for node in waiting:
            if gist := prose.gist(node):
                for index, page in enumerate(paginate(gist)):
                    self._append(page, () if index else (*early, node), continued=index > 0)
                early = ()
            elif self._unshown:
                early += (node,)
            else:
                self._extend(notes=(node,))
        if is_own and early:
            self._append((), early)
            return ()
        return early

    def _follow_up(self, waiting: Blocks) -> Blocks:
        """The next words may end a formula's sentence, or say what a bare output shows."""
        slide = self.slides[-1]
        last = slide.body[-1] if slide.body else None
        found: list[Paragraph | None] = []
        if isinstance(last, nodes.Equation):
            found = [prose.ending(waiting[0])]
        elif isinstance(last, nodes.Printed | nodes.Grid):
            found = [prose.finding(node) for node in waiting[:2]]
        for taken, words in enumerate(found, 1):
            if words and measure.height((*slide.body, words)) <= measure.ROOM:
                self._extend((words,), waiting[:taken])
                return waiting[taken:]
        return waiting

    def _extend(self, body: Blocks = (), notes: Blocks = ()) -> None:
        slide = self.slides[-1]
        self.slides[-1] = replace(slide, body=slide.body + body, notes=slide.notes + notes)


def _comes_later(node: Container) -> bool:
    return node.kind in ("solution", SLIDE)


def _has_display(node: BlockNode) -> bool:
    formulas = walk(prose.quoted((node,)), nodes.Formula)
    return isinstance(node, Paragraph) and any(each.display for each in formulas)


def _with_footnotes_as_notes(slide: Slide) -> Slide:
    held = [note for note in walk((slide.heading, slide.body), nodes.Note) if note.body is not None]
    inner = set(walk(tuple(note.body for note in held), nodes.Note))
    marks = (Paragraph(note.line, (note,)) for note in dict.fromkeys(held) if note not in inner)
    heading, body = rewrite(
        (slide.heading, slide.body), lambda n: replace(n, body=None), nodes.Note
    )
    return replace(slide, heading=heading, body=body, notes=(*slide.notes, *marks))
