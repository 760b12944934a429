"""The one place that decides which lecture a link or a reference leads to."""

import os
import posixpath
import re
from dataclasses import replace

from standarderror.generator.course.names import lecture_at
from standarderror.generator.course.spelling import suggestion
from standarderror.generator.model.nodes import Target
from standarderror.generator.resolve.context import Context


def locate(target: Target, context: Context) -> Target:
    """What the target means in this course. One that leads nowhere is reported, as "outside"."""
    if target.kind == "file" and (slug := _lecture_named(target, context)):
        target = replace(target, kind="lecture", path=slug)
    label = target.fragment
    if target.kind != "anchor" or label in context.anchors or label in ("", "top"):
        return target
    if slug := holder_of(label, f"#{label}", target.line, context):
        return replace(target, kind="lecture", path=slug)
    return replace(target, kind="outside")


def holder_of(label: str, typed: str, line: int, context: Context) -> str:
    """The one other lecture that has a label which this one lacks. Else a report, and ""."""
    others, log, source = context.others, context.log, context.lecture.source
    holders = [slug for slug in others.holders(label) if slug != source.slug]
    if len(holders) == 1 and others.path(holders[0]):
        return holders[0]
    if holders:
        paths = [others.path(slug) for slug in holders]
        places = " and ".join(paths[:5]) + f" and {len(paths) - 5} more" * (len(paths) > 5)
        link = f"[]({posixpath.relpath(f'/{paths[0]}', f'/{source.folder}')}#{label})"
        advice = f"Rename one of the labels, or name the lecture, as in {link}."
        log.error(line, f"{typed} is ambiguous: that label is in {places}", advice)
    elif not context.are_anchors_known:
        pass  # This lecture's own code may yet make it.
    elif drafts := others.drafts(label):
        message = f"{typed} is in {drafts[0]}, a draft that the site leaves out"
        log.error(line, message, "Publish that lecture, or remove the reference.")
    elif unrun := others.unrun():
        message = f"{typed} refers to nothing, unless the code of {unrun[0]} prints that label"
        log.warn(line, message, "That code has not run here. `build` will tell.")
    else:
        is_link = typed.startswith("#")
        known = {*(context.anchors if is_link else context.numbers), *context.sections}
        known.update(others.directory.labels.keys() - {label})
        advice = suggestion(label, known) if known else "Give something that label."
        fault = f"{source.slug} has no anchor {typed}" if is_link else f"{typed} refers to nothing"
        log.error(line, fault, advice)
    return ""


def _lecture_named(target: Target, context: Context) -> str:
    """`b.ipynb`, `b.html` and `b/` mean the lecture `b`, unless there is such a file."""
    course, path = context.course, target.path
    if slug := lecture_at(path, course.settings):
        return slug
    if os.path.isfile(course.root / path):
        return ""
    slug = lecture_at(re.sub(r"(?i)\.(ipynb|html)$", "", path) + ".md", course.settings)
    # In a.md, `a.html` is more likely a file that has gone missing than a link to the same page.
    is_own = slug == context.lecture.source.slug and not target.fragment
    return slug if slug and not is_own and context.others.path(slug) else ""
