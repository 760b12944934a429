"""What a lecture withholds from the others, and its links to what they withhold from it."""

from dataclasses import replace

from standarderror.generator.model import words
from standarderror.generator.model.course import INTRODUCTION
from standarderror.generator.model.nodes import Document, Target
from standarderror.generator.model.rendering import LectureLink
from standarderror.generator.resolve.context import Context
from standarderror.generator.resolve.withholding.links import unlinked


def withhold_names(document: Document, context: Context) -> Document:
    """Other lectures may refer to what is withheld. They learn its number, but no word of it."""
    names, course = context.names, context.course
    if secret := context.withheld:
        by_anchor = {**names.by_anchor, **secret.by_anchor}
        labels = tuple(dict.fromkeys(names.labels + secret.labels))
        names = replace(names, by_anchor=by_anchor, labels=labels, withheld=secret.withheld)
    if course.edition.state(document.front.due(course.settings).release) == "withheld":
        numbers = {anchor: (name[0], name[1], "") for anchor, name in names.by_anchor.items()}
        # The syllabus is there even while its introduction is not.
        is_syllabus = document.source.slug == INTRODUCTION
        title = words.SYLLABUS if is_syllabus else words.A_LATER_LECTURE
        anchors = frozenset(context.anchors) | (set() if is_syllabus else {"", "top"})
        names = replace(names, title=title, by_anchor=numbers, withheld=anchors)
    context.names = names
    return document


def unlink_other_lectures(document: Document, context: Context) -> Document:
    def stand_in(target: Target) -> str:
        is_elsewhere = target.kind == "lecture" and target.path != document.source.slug
        if not (is_elsewhere and context.others.withholds(target.path, target.fragment)):
            return ""
        context.links.append(LectureLink(target.line, target.path, target.fragment))  # to check
        return words.A_LATER_LECTURE

    return unlinked(document, stand_in)
