"""Bounds on a lecture, far above real use. Past one of them it is refused."""

MAX_BYTES = 2_000_000
MAX_NESTING = 64
MAX_FRONT_MATTER = 50_000  # characters, with aliases written out
MAX_EXPRESSION = 2_000  # characters of one inline value or claim
MAX_TABLE_CELLS = 200_000


class LimitError(Exception):
    """The error that ends parsing where markdown-it would drop content or take too long."""

    def __init__(self, line: int, message: str, advice: str) -> None:
        super().__init__(message)
        self.line, self.message, self.advice = line, message, advice


def check_nesting(depth: int, line: int) -> None:
    if depth > MAX_NESTING:
        raise LimitError(
            line,
            f"the nesting here is deeper than the limit of {MAX_NESTING} levels",
            "Flatten the lists, quotes or containers, and close or escape each open bracket.",
        )
