"""The choices that the command line makes for a pass over the course."""

from standarderror.generator.model.frozen import Frozen


class Flags(Frozen):
    """The command line's choices for one pass.

    A `live` pass is a preview's, and waits for no run.
    """

    jobs: int | None = None
    scheduler: str | None = None
    drafts: bool = False
    live: bool = False
    pdf: bool = False
    solutions: bool = False
