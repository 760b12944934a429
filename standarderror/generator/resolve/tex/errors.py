"""Why a formula cannot be typeset: it is wrong, or it is beyond us."""

from __future__ import annotations

_CORRECT = "Correct the TeX, or write \\$ for a dollar sign that opens no formula."


class TexError(Exception):
    """A fault in some TeX, and what to do about it. `unknown` is the name at fault, if any."""

    def __init__(self, fault: str, advice: str = _CORRECT, unknown: str = "") -> None:
        super().__init__(fault)
        self.fault, self.advice, self.unknown = fault, advice, unknown


def unsupported(what: str) -> TexError:
    return TexError(f"{what} is not supported", "Write it another way.")


def unknown(name: str, definer: str = "\\newcommand") -> TexError:
    """We cannot tell a slip from a command of some package, so the advice covers both."""
    advice = f"Check its spelling, or define it with {definer}, here or in the `macros` setting."
    return TexError(f"{name} is not supported", advice, name)
