"""Gives `@fig-x` and links with no text the name of what they refer to, in whichever lecture."""

from dataclasses import replace
from typing import get_args
from urllib.parse import unquote

from standarderror.generator.model import nodes
from standarderror.generator.model import words as ours
from standarderror.generator.model.course import INTRODUCTION
from standarderror.generator.model.inlines import inert
from standarderror.generator.model.names import Name, Names, Title
from standarderror.generator.model.nodes import Document, Heading, Inlines, Link, Reference, Target
from standarderror.generator.model.tree import Tree, rewrite, walk
from standarderror.generator.model.urls import fragment_url
from standarderror.generator.resolve.context import Context
from standarderror.generator.resolve.destinations import holder_of, locate
from standarderror.generator.resolve.titles import in_lecture, pack, unpack

# As the `noun` of a reference: the number goes in brackets, as `\eqref` has it.
BRACKETS = "()"


def resolve_references(document: Document, context: Context) -> Document:
    document = rewrite(document, lambda target: locate(target, context), Target)
    context.names = _own_names(document, context)
    return _Namer(context, context.names, borrows_titles=True).named(document)


def _own_names(document: Document, context: Context) -> Names:
    """A heading may refer to an earlier one. A label with no name takes its section's."""
    by_anchor: dict[str, Name] = {label: (*name, "") for label, name in context.numbers.items()}
    # Titles take only numbers from other lectures, or two that quote each other would never settle.
    namer = _Namer(context, Names(by_anchor=by_anchor), borrows_titles=False)
    first = next((each for each in walk(document, Heading) if each.names_lecture), None)
    title = section = pack(namer.named(document.title or (first.content if first else ())))
    labels = dict.fromkeys(context.numbers)
    for node in walk(document, Heading, *get_args(nodes.Labelled)):
        if isinstance(node, Heading):
            section = pack(namer.named(node.content))
            by_anchor[node.anchor] = "", "", section
        if node.label:
            noun, number, _ = by_anchor.get(node.label, ("", "", ""))
            if not number:
                own = pack(namer.named(node.title)) if isinstance(node, nodes.Container) else ""
                by_anchor[node.label] = "", "", own or noun or section
            labels[node.label] = None
    if context.lecture.source.slug == INTRODUCTION and title == INTRODUCTION:
        title = ours.SYLLABUS
    blocks = () if context.run.complete else walk(document, nodes.PythonBlock)
    unrun = (node.block.options for node in blocks if node.step not in context.run.results)
    return Names(title, by_anchor, tuple(labels), not any(each.output == "asis" for each in unrun))


class _Namer:
    """A filler of references and empty links, from this lecture's `own` names or another's."""

    def __init__(self, context: Context, own: Names, *, borrows_titles: bool) -> None:
        self._context, self._own, self._borrows_titles = context, own, borrows_titles
        self._slug = context.lecture.source.slug

    def named(self, tree: Tree) -> Tree:
        return rewrite(tree, self._named, Reference, Link)

    def _named(self, node: Reference | Link) -> Reference | Link | Inlines:
        if isinstance(node, Reference):
            return self._reference(node)
        if not node.content:
            return replace(node, content=self._text_for(node.target))
        # A link cannot hold another.
        return replace(
            node,
            content=rewrite(node.content, lambda each: inert((self._reference(each),)), Reference),
        )

    def _reference(self, node: Reference) -> Reference | Link:
        line, label = node.line, node.label
        if node.name:
            return node
        if label in self._own.by_anchor:
            name = self._words(self._slug, label, line, node)
            return replace(node, name=name, url=fragment_url(label))
        typed = node.typed if node.typed.startswith("\\") else f"@{label}"
        # While this lecture's names are collected, one further down is not yet among them.
        is_elsewhere = self._borrows_titles or label not in self._context.anchors
        if is_elsewhere and (slug := holder_of(label, typed, line, self._context)):
            return Link(
                line, Target(line, "lecture", slug, label), self._words(slug, label, line, node)
            )
        return replace(node, name=unpack(f"@{label}", line))

    def _text_for(self, target: Target) -> Inlines:
        if target.kind in ("anchor", "lecture"):
            slug = target.path if target.kind == "lecture" else self._slug
            return self._words(slug, target.fragment, target.line)
        name = target.path.rpartition("/")[2] if target.kind == "file" else unquote(target.path)
        return unpack(name, target.line)

    def _words(self, slug: str, anchor: str, line: int, style: Reference | None = None) -> Inlines:
        is_own, others = slug == self._slug, self._context.others
        name = self._own.by_anchor.get(anchor) if is_own else others.name(slug, anchor)
        noun, number, title = name or ("", "", "")
        if not number:
            return unpack(self._title(slug, title) or anchor or _untitled(slug), line)
        if style and style.noun == BRACKETS:
            text = f"({number})"
        else:
            noun = noun if style is None or style.noun is None else style.noun
            text = "\xa0".join(filter(None, (noun, number)))
        if is_own or not self._borrows_titles:
            return unpack(text, line)
        return in_lecture(text, slug, line, self._context)

    def _title(self, slug: str, of_section: Title) -> Title:
        if slug == self._slug:
            return of_section or self._own.title
        return (of_section or self._context.others.title(slug)) if self._borrows_titles else ""


def _untitled(slug: str) -> str:
    return ours.SYLLABUS if slug == INTRODUCTION else slug
