"""Cuts a finished tree into slides: one for each thing to look at, with the prose as notes."""

from dataclasses import replace
from typing import assert_never

from standarderror.generator.formats.slides import measure, prose
from standarderror.generator.formats.slides.preparing import prepare, without_code
from standarderror.generator.formats.slides.sequence import SlideSequence
from standarderror.generator.formats.slides.slide import Slide
from standarderror.generator.model import nodes
from standarderror.generator.model.containers import CONTAINERS, ON_SLIDE, SLIDE
from standarderror.generator.model.nodes import BlockNode, Blocks, Container, Paragraph
from standarderror.generator.model.tree import rewrite, walk

_SHORT_CODE = 5  # lines


def cut_slides(document: nodes.Document) -> tuple[Slide, ...]:
    summary = (Paragraph(1, document.summary),) if document.summary else ()
    deck = SlideSequence(Slide(1, "title", document.title, summary))
    _add_all(deck, prepare(document.body))
    deck.end_section()
    return tuple(map(_with_footnotes_as_notes, deck.slides))


def _add_all(deck: SlideSequence, body: Blocks) -> None:
    for node in body:
        _add(deck, node)


def _add(deck: SlideSequence, node: BlockNode) -> None:
    match node:
        case nodes.Heading():
            if not node.is_title:
                deck.start_section(node)
        case Container():
            _add_container(deck, node)
        case nodes.PythonBlock():
            _add_code(deck, node)
        case Paragraph() | nodes.RawBlock() | nodes.Group():
            is_image = measure.is_image(node)
            if is_image or measure.is_drawn(node) or _has_display(node):
                deck.show((node,))
            else:
                deck.say(node)
        case nodes.Equation() | nodes.ItemList() | nodes.Quotation() | nodes.Listing():
            deck.show((node,), can_continue=True)
        case nodes.Captioned() | nodes.Grid() | nodes.ReferenceList() | nodes.Printed():
            deck.show((node,))
        case nodes.Picture() | nodes.Embedded() | nodes.Interactive():
            deck.show((node,))
        case nodes.Remark():
            deck.say(node)
        case nodes.Rule() | nodes.Versions():
            pass
        case _:
            assert_never(node)


def _add_container(deck: SlideSequence, node: Container) -> None:
    kind = CONTAINERS[node.kind]
    if node.kind in (SLIDE, ON_SLIDE):
        _add_own(deck, node)
    elif kind.shape in ("plain", "tabs") and node.kind != "columns":
        _add_all(deck, node.body)
    else:
        own, later = _without_what_follows(node.body)
        deck.show((replace(node, body=own),))
        _add_all(deck, later)


def _add_own(deck: SlideSequence, node: Container) -> None:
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
            own, later = _without_what_follows(tuple(body))
            if own or heading:
                deck.show(own, heading=heading, label=node.label)
            _add_all(deck, later)


def _add_code(deck: SlideSequence, node: nodes.PythonBlock) -> None:
    """A room can read a few lines, so longer code is left out. Silent code is a note."""
    options = node.block.options
    is_short = len(node.block.code.strip().split("\n")) <= _SHORT_CODE
    is_captioned = any(each.covers for each in node.captions)
    speaks_for_itself = is_captioned or any(walk(node, nodes.Picture, nodes.Interactive))
    if not options.eval and options.echo:
        deck.show((node,), can_continue=True)
    elif node.outputs and is_short and not speaks_for_itself:
        deck.show((node,))
    elif node.outputs:
        deck.show((without_code(node),))
    elif options.echo:
        deck.say(nodes.Listing(node.line, node.block.code, "python"))


def _without_what_follows(body: Blocks) -> tuple[Blocks, Blocks]:
    """Solutions get slides of their own, so that the room can think before it sees them."""
    later: list[Container] = []

    def put_off(node: Container) -> Container | tuple[()]:
        if node.kind not in ("solution", SLIDE):
            return node
        later.append(node)
        return ()

    return rewrite(body, put_off, Container), tuple(later)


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
