"""Reading the settings that packages keep for the whole process."""

import contextlib
import sys
from collections.abc import Callable
from typing import Any


def _pandas_options(pandas: Any) -> object:
    def values(group: Any) -> dict[str, object]:
        return {name: values(v) if isinstance(v, dict) else v for name, v in group.items()}

    return values(pandas.options.d)


def _loggers(logging: Any) -> object:
    loggers = [logging.root, *logging.root.manager.loggerDict.values()]
    tuned = [each for each in loggers if getattr(each, "level", 0) or getattr(each, "handlers", 0)]
    return logging.root.manager.disable, [(each, each.level, each.handlers[:]) for each in tuned]


def _decimal_context(decimal: Any) -> object:
    context = decimal.getcontext().copy()
    context.clear_flags()  # any rounding sets one
    return repr(context)


# The settings that functions change, by the module that holds them.
SETTINGS: dict[str, Callable[[Any], object]] = {
    "os": lambda os: (os.getcwd(), dict(os.environ)),
    "sys": lambda sys: (
        sys.path[:],
        sys.stdout,
        sys.stderr,
        sys.getrecursionlimit(),
        sys.get_int_max_str_digits(),
    ),
    "warnings": lambda warnings: (warnings.filters[:], warnings.showwarning),
    "decimal": lambda decimal: (
        repr(decimal.getcontext()).partition("flags")[::2][0] + repr(decimal.getcontext().traps)
    ),
    "locale": lambda locale: locale.setlocale(locale.LC_ALL),
    "logging": _loggers,
    "csv": lambda csv: (csv.field_size_limit(), csv.list_dialects()),
    "numpy": lambda numpy: (numpy.get_printoptions(), numpy.geterr(), numpy.geterrcall()),
    "scipy.special": lambda special: special.geterr(),
    "pandas": _pandas_options,
    "polars": lambda polars: polars.Config.state(),
    "sklearn": lambda sklearn: sklearn.get_config(),
    "matplotlib": lambda mpl: ({**dict.copy(mpl.rcParams), "backend": None}, list(mpl.colormaps)),
    "torch": lambda torch: (torch.get_default_dtype(), torch.is_grad_enabled()),
}


def current_settings() -> dict[str, object]:
    """Those of the packages that are loaded."""
    found = {}
    for name in SETTINGS.keys() & sys.modules.keys():
        with contextlib.suppress(AttributeError):  # the author's own module of that name
            found[name] = SETTINGS[name](sys.modules[name])
    return found
