"""sphinx-proof's theorems and proofs, and sphinx-exercise's exercises and solutions."""

from standarderror.generator.cli.importers.convert import links
from standarderror.generator.cli.importers.convert.directives.handler import (
    Blocks,
    Handler,
    container,
    opening,
    title_of,
)
from standarderror.generator.cli.importers.convert.grammar import Directive
from standarderror.generator.cli.importers.convert.page import Page, paragraphs
from standarderror.generator.model.containers import TYPED

_THEOREMS = (
    "theorem",
    "lemma",
    "corollary",
    "proposition",
    "conjecture",
    "definition",
    "example",
    "remark",
    "algorithm",
)
# A lecture has no container for these, so each is a callout with its number typed in.
_OTHERS = ("axiom", "criterion", "observation", "property", "assumption", "notation")


def _theorem(directive: Directive, page: Page, blocks: Blocks) -> str:
    kind, title = directive.name.rpartition(":")[2], title_of(directive, page)
    if kind in _OTHERS:
        name = f"{kind.capitalize()} {page.count(kind)}"
        anchor = page.anchor_block(directive.names, name)
        return anchor + container(
            ".callout-note", blocks(directive.body), f"{name} ({title})" if title else name
        )
    names = directive.names
    attributes = (
        f"#{page.define(names, 'numbered', TYPED[kind].prefix, title)}" if names else f".{kind}"
    )
    attributes += " .unnumbered" * ("nonumber" in directive.options and not names)
    return container(attributes, blocks(directive.body), title)


def _proof(directive: Directive, page: Page, blocks: Blocks) -> str:
    anchor = page.anchor_block(directive.names, "Proof")
    return anchor + container(
        ".proof", blocks(f"{directive.argument}\n{directive.body}".strip("\n"))
    )


def _exercise(directive: Directive, page: Page, blocks: Blocks) -> str:
    title = title_of(directive, page)
    anchor = page.define(directive.names, "numbered", "exr", title) if directive.names else ""
    page.last_exercise = anchor
    if anchor:
        return _gated(directive, f"#{anchor}", title, blocks(directive.body))
    # With no label, a heading would be a section of the exercise and not its title.
    titled = f' title="{title.replace(chr(34), chr(39))}"' if title else ""
    return _gated(directive, f".exercise{titled}", "", blocks(directive.body))


def _solution(directive: Directive, page: Page, blocks: Blocks) -> str:
    """One that does not follow its exercise says which exercise it solves."""
    exercise = page.survey.labels.find(directive.argument, page.path)
    follows = not exercise or (exercise.page, exercise.anchor) == (page.path, page.last_exercise)
    which = "" if follows or not exercise else links.reference("", exercise, page)
    anchor = "" if "hidden" in directive.options else page.anchor_block(directive.names, "Solution")
    return anchor + _gated(directive, ".solution", "", paragraphs(which, blocks(directive.body)))


def _gated(directive: Directive, attributes: str, title: str, body: str) -> str:
    """`exercise-start` leaves its container open, until an `exercise-end`."""
    if directive.options.get("hidden", "false") != "false":
        attributes = ".hidden"
    if directive.name.endswith("-start"):
        return f"{opening(attributes, title)}\n{body}".strip("\n")
    return container(attributes, body, title)


HANDLERS: dict[str, Handler] = {
    **{f"{tool}:{kind}": _theorem for tool in ("prf", "proof") for kind in (*_THEOREMS, *_OTHERS)},
    **dict.fromkeys(("prf:proof", "proof:proof", "proof"), _proof),
    **dict.fromkeys(("exercise", "exercise-start"), _exercise),
    **dict.fromkeys(("solution", "solution-start"), _solution),
    **dict.fromkeys(("exercise-end", "solution-end"), lambda *_: ":::"),
}
