"""The few sentences of the prose that a slide shows. The notes have them all."""

from standarderror.generator.formats.slides.measure import width
from standarderror.generator.formats.slides.sentences import is_unfinished, joined, sentences
from standarderror.generator.model import nodes
from standarderror.generator.model.inlines import plain_text
from standarderror.generator.model.nodes import BlockNode, Blocks, Inlines, Paragraph
from standarderror.generator.model.tree import Tree, rewrite, walk

_BRIEF = 200  # letters
_MOST_POINTS = 3
_SHORTEST_TERM = 4  # letters. Shorter words in italics, such as "not", are only stressed.


def gist(node: BlockNode) -> Blocks:
    """The sentences that the author marked, under the one that opens their paragraph."""
    said = _said(node)
    points = [each for each in said if _is_marked(each)][:_MOST_POINTS]
    if not points:
        return ()
    topic = said[0]
    shown = [topic, *points] if topic not in points and _stands_alone(topic) else points
    if len(shown) <= 2 and shown == said[: len(shown)]:
        return (_shown(joined(shown)),)
    if len(shown) <= 2:
        return tuple(map(_shown, shown))
    items = tuple((_shown(each),) for each in shown if each is not topic)
    return (_shown(topic),) * (topic in shown) + (nodes.ItemList(node.line, items, "-"),)


def finding(node: BlockNode) -> Paragraph | None:
    return next((_shown(s) for s in _said(node) if _stands_alone(s) and _is_finding(s)), None)


def lead_in(node: BlockNode) -> Paragraph | None:
    """The sentence that runs on into a formula or a list, or its whole paragraph if it is brief."""
    said = _said(node)
    if not said or not is_unfinished(said[-1]):
        return None
    is_brief = width(joined(said)) <= _BRIEF and not ending(node)
    return _shown(joined(said) if is_brief else said[-1])


def ending(node: BlockNode) -> Paragraph | None:
    """The rest of a sentence that a formula broke off, as in "where n is the size."."""
    said = _said(node)
    is_rest = said and plain_text(said[0])[:1].islower() and not is_unfinished(said[0])
    return _shown(said[0]) if is_rest else None


def opening(body: Blocks) -> Blocks:
    """The first of several sentences."""
    said = [each for node in body for each in _said(node)]
    return (_shown(said[0]),) if said[1:] and _stands_alone(said[0]) else ()


def brief(caption: Inlines) -> Inlines:
    """As many whole sentences as leave a figure its room."""
    said = sentences(caption)
    while said[1:] and width(joined(said)) > _BRIEF:
        said.pop()
        caption = joined(said)
    return caption


def quoted(tree: Tree) -> Tree:
    """Without footnotes, which stay with the same words elsewhere."""
    return rewrite(tree, lambda _: (), nodes.Note)


def _said(node: BlockNode) -> list[Inlines]:
    return sentences(node.content) if isinstance(node, Paragraph) else []


def _shown(words: Inlines) -> Paragraph:
    return Paragraph(words[0].line, quoted(words))


def _stands_alone(sentence: Inlines) -> bool:
    is_whole = not is_unfinished(sentence) and not plain_text(sentence)[:1].islower()
    return is_whole and width(sentence) <= _BRIEF


def _is_finding(sentence: Inlines) -> bool:
    return any(walk(sentence, nodes.Claimed)) and any(walk(sentence, nodes.InlineValue))


def _is_marked(sentence: Inlines) -> bool:
    """With bold words, with a term in italics, or with a claim and its numbers."""
    is_stressed = any(
        each.style == "strong" or (each.style == "em" and _is_term(plain_text(each.content)))
        for each in walk(sentence, nodes.Styled)
    )
    return (is_stressed or _is_finding(sentence)) and _stands_alone(sentence)


def _is_term(words: str) -> bool:
    return len(words) >= _SHORTEST_TERM and len(words.split()) <= 3
