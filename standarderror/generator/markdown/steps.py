"""Lists what a lecture evaluates, in order, and tells each token its step."""

from collections.abc import Sequence

from markdown_it.token import Token

from standarderror.generator.course.log import Log
from standarderror.generator.markdown.tokens import walk
from standarderror.generator.model.lecture import Block, Claim, Step


def number_steps(tokens: Sequence[Token], steps: list[Step]) -> None:
    """The rules leave a `pending` block, value or claim's expression on each token that runs."""
    for index, token in enumerate(tokens):
        if (pending := token.meta.pop("pending", None)) is not None:
            if token.type == "claim_open":
                pending = Claim(token.meta["line"], pending, _words(tokens, index))
            token.meta["step"] = len(steps)
            steps.append(pending)
        if token.children:
            number_steps(token.children, steps)
        if token.type in ("math_inline", "math_block"):
            parts = (child.meta.get("step", child.content) for child in token.children or ())
            token.meta["parts"] = tuple(part for part in parts if part != "")


def _words(tokens: Sequence[Token], opening: int) -> str:
    words, depth = [], 0
    for index in range(opening, len(tokens)):
        token = tokens[index]
        if not (depth := depth + token.nesting):
            break
        if token.type.endswith("break"):
            words.append(" ")
        elif token.type != "html_inline":
            words.append(f"{{{token.content}}}" if token.type == "value" else token.content)
    return "".join(words)


def check_labels(tokens: Sequence[Token], steps: Sequence[Step], log: Log) -> None:
    seen: dict[str, int] = {}
    for token in walk(tokens):
        step = steps[token.meta["step"]] if "step" in token.meta else None
        label = step.options.label if isinstance(step, Block) else token.meta.get("label")
        if not label or token.type == "reference":
            continue
        if label in seen:
            message = f"the label `{label}` is already used at line {seen[label]}"
            log.error(token.meta["line"], message, "Rename one of them.")
        seen.setdefault(label, token.meta["line"])
