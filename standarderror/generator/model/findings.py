"""What `vary` found out about a lecture's values and claims."""

from collections.abc import Mapping
from dataclasses import field
from typing import Literal

from standarderror.generator.model.frozen import Frozen

# "varied": the result's inputs differed between the runs. "steady": they did not, though they come
# from a shifted seed. "unreached": no shifted seed led to them.
Reach = Literal["varied", "steady", "unreached"]


class Finding(Frozen):
    """One value or claim, over the `runs` that got as far as giving it a result.

    It stands after `blocks` blocks. A value has the `texts` that it took, and a claim the seeds
    that it `failed` for. `unshifted` names the packages whose own seeds stayed as they were.
    """

    kind: Literal["value", "claim"]
    source: str
    blocks: int
    runs: int
    reach: Reach
    texts: tuple[str, ...] = ()
    failed: tuple[int, ...] = ()
    unshifted: tuple[str, ...] = ()

    @property
    def held(self) -> int:
        return self.runs - len(self.failed)


class Basis(Frozen):
    """Digests of what was varied: a lecture's code, its pins, and the course's files it read."""

    code: str
    pins: str
    files: Mapping[str, str] = field(default_factory=dict)


class Findings(Frozen):
    """A lecture's `SLUG.seeds.toml`. `raised` are the seeds whose run stopped on an error."""

    runs: int
    basis: Basis
    results: tuple[Finding, ...]
    raised: tuple[int, ...] = ()


class Luck(Frozen):
    """What a reader is told of a finding, in `words`.

    A claim that did not always hold has its `tally`, such as (7, 20). A number has `dots`: where
    the page's value and then each run's lie, from 0 to 100.
    """

    words: str
    tally: tuple[int, int] | None = None
    dots: tuple[int, ...] = ()
