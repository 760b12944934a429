"""A run under other seeds: what it is told, and what it reports besides its results."""

from standarderror.generator.model.frozen import Frozen


class Variation(Frozen):
    """An order to shift every seed by `shift`.

    A lecture that `writes_nothing` needs no copy of large files. The worker adds where the author's
    `course` is, and the folder `top` that holds its copy.
    """

    shift: int
    writes_nothing: bool = False
    course: str = ""
    top: str = ""


class Evidence(Frozen):
    """Whether randomness can have reached a step.

    `drawing` are the numbers of its statements that used a shifted seed or a global generator.
    A value or claim also has a `digest` of what it saw, and the `unshifted` packages in use.
    """

    drawing: tuple[int, ...]
    digest: str = ""
    unshifted: tuple[str, ...] = ()
