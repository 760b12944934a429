"""multiprocessing with a block's functions, which only a forked worker has."""

import pickle
import sys
from types import FunctionType
from typing import Any

_WITHOUT_THE_LECTURE = ("spawn", "forkserver")


def adapt(multiprocessing: Any) -> None:
    if sys.platform == "linux":
        # From Python 3.14 on it is not the default. The lecture may still choose another.
        multiprocessing.context._default_context._default_context = multiprocessing.get_context(
            "fork"
        )

    def refuse_definitions(_: pickle.Pickler, value: object) -> Any:
        """Else each worker would die of it, and a pool would start new ones for ever."""
        if isinstance(value, FunctionType | type) and value.__module__ == "__main__":
            started = [child._popen for child in multiprocessing.active_children()]
            for popen in (multiprocessing.context.get_spawning_popen(), *started):
                if getattr(popen, "method", "") in _WITHOUT_THE_LECTURE:
                    raise pickle.PicklingError(
                        f"`{value.__name__}` is defined in a block, where a worker started by "
                        f"{popen.method} cannot find it. Move it to a module, or use joblib."
                    )
        return NotImplemented

    multiprocessing.reduction.ForkingPickler.reducer_override = refuse_definitions
