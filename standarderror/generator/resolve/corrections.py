"""Tells readers what was corrected: in a section at the end, and on each corrected value."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from standarderror.generator.files import digest_of
from standarderror.generator.model import nodes, words
from standarderror.generator.model.correction import Correction, Erratum
from standarderror.generator.model.edition import spelt_out
from standarderror.generator.model.inlines import one_line, printable
from standarderror.generator.model.nodes import Blocks, Document, Inlines, InlineValue, Words
from standarderror.generator.model.tree import rewrite, walk
from standarderror.generator.resolve.closing import end_section
from standarderror.generator.resolve.context import Context
from standarderror.generator.resolve.slides import steps_on_slides


def add_corrections(document: Document, context: Context) -> Document:
    """Those of withheld solutions never enter the tree, as even their note may give much away."""
    course = context.course
    state = course.edition.state(document.front.due(course.settings).solutions)
    shown = [
        each for each in context.run.corrections if not each.in_solution or state != "withheld"
    ]
    if shown and not context.for_slides:
        on_slides = steps_on_slides(context.lecture)
        shown = [each for each in shown if not (each.steps and on_slides.issuperset(each.steps))]
    if not shown:
        return document
    blocks = {node.step: node for node in walk(document, nodes.PythonBlock)}
    document = _marked(document, shown, course.settings.language)
    notes: defaultdict[Erratum, list[Correction]] = defaultdict(list)
    for each in shown:
        anchor = f"correction:{each.date}-{digest_of(each.note)[:6]}"
        notes[Erratum(each.date, one_line(each.note), anchor)].append(each)
    for erratum, corrections in reversed(notes.items()):
        items = nodes.ItemList(0, tuple(_items(corrections, blocks, context)), "-")
        body = nodes.Paragraph(0, (Words(0, erratum.note),)), items
        name = spelt_out(erratum.date, course.settings.language)
        node = nodes.Container(0, "correction", (), body, erratum.anchor, name)
        document = end_section(document, words.CORRECTIONS, node, context)
        context.anchors.add(erratum.anchor)
        context.errata.append(erratum)
    return document


def _marked(document: Document, corrections: Sequence[Correction], language: str) -> Document:
    latest = {(step, each.new): each for each in corrections if each.old for step in each.steps}

    def marked(node: InlineValue) -> InlineValue:
        if not (found := latest.get((node.step, node.text))):
            return node
        date = spelt_out(found.date, language)
        said = words.CORRECTED.format(date=date, old=found.old, note=found.note)
        return replace(node, corrected=one_line(said))

    return rewrite(document, marked, InlineValue)


def _items(
    corrections: Sequence[Correction], blocks: dict[int, nodes.PythonBlock], context: Context
) -> Iterator[Blocks]:
    """Values that were corrected in one sentence share an item."""
    for _, group in groupby(corrections, lambda each: each.before + each.new + each.after or each):
        first, *others = group
        if first.subject == "value":
            yield (nodes.Paragraph(0, tuple(_sentence([first, *others])), tight=True),)
            continue
        block = next((blocks[step] for step in first.steps if step in blocks), None)
        name = _name_of(block, context) if first.subject == "block" else (Words(0, first.key),)
        listing = nodes.Listing(0, printable(first.difference) + "\n", "diff")
        yield nodes.Paragraph(0, name), listing


def _sentence(corrections: Sequence[Correction]) -> Iterator[nodes.InlineNode]:
    first = corrections[0]
    sentence, done = first.before + first.new + first.after, 0
    if not first.new:
        yield Words(0, f"{words.WITHDRAWN} ")
    # Two sentences may read the same, and then their values stand in the same place.
    for start, each in sorted({len(each.before): each for each in corrections}.items()):
        yield Words(0, printable(sentence[done:start]))
        if each.old:
            yield nodes.Styled(0, "s", "~~", (Words(0, one_line(each.old)),))
        if each.old and each.new:
            yield Words(0, "\xa0\u2192 ")
        if each.new:
            yield nodes.Styled(0, "strong", "**", (Words(0, one_line(each.new)),))
        done = start + len(each.new)
    yield Words(0, printable(sentence[done:]))


def _name_of(block: nodes.PythonBlock | None, context: Context) -> Inlines:
    if block is None or not block.outputs:
        return (Words(0, words.AN_EARLIER_OUTPUT),)
    numbers = (caption.number for caption in block.captions if caption.number)
    context.anchors.add(block.anchor)
    name = Words(0, next(numbers, words.THIS_OUTPUT))
    return (nodes.Link(0, nodes.Target(0, "anchor", f"#{block.anchor}", block.anchor), (name,)),)
