"""Lays out slides in turn, and shares the prose among their notes."""

from dataclasses import replace
from typing import Literal

from standarderror.generator.formats.slides import measure, prose
from standarderror.generator.formats.slides.preparing import unfolded
from standarderror.generator.formats.slides.slide import Slide
from standarderror.generator.formats.slides.splitting import paginate
from standarderror.generator.model import nodes
from standarderror.generator.model.nodes import BlockNode, Blocks, Paragraph
from standarderror.generator.model.tree import rewrite, walk


class SlideSequence:
    """The slides so far. Prose waits until the next slide or heading shows whose notes it is."""

    def __init__(self, title: Slide) -> None:
        self.slides = [title]
        self._heading = title.heading
        self._unshown: nodes.Heading | None = None  # a heading that no slide has yet
        self._prose: list[BlockNode] = []

    def start_section(self, heading: nodes.Heading) -> None:
        above = self._unshown
        self.end_section(has_parts=above is not None and above.level < heading.level)
        self._heading, self._unshown = heading.content, heading

    def say(self, node: BlockNode) -> None:
        self._prose.append(node)

    def show(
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
