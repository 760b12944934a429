"""The choices that the command line makes for a pass over the course."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Flags:
    """The options, by their names. A `live` pass is a preview's: it waits for no run."""

    jobs: int | None = None
    scheduler: str | None = None
    drafts: bool = False
    live: bool = False
    pdf: bool = False
