"""Giving IPython a shell, but only once something that imported it asks for one."""

import importlib.util
from types import ModuleType
from typing import Any

from standarderror.generator.kernel.display.screen import Screen


def provide_shell(module: ModuleType, screen: Screen) -> None:
    """`module` is IPython.core.interactiveshell, whose class every library asks for the shell."""
    base = module.InteractiveShell

    def instance(cls: type, /, *_: object, **__: object) -> Any:
        if base._instance is None:
            from standarderror.generator.kernel.display.shell import Shell

            # Set first, because the shell's parts ask for it while it is being made.
            base._instance = Shell.__new__(Shell)
            base._instance.__init__(screen)
        return base._instance

    base.instance = classmethod(instance)
    base.initialized = classmethod(lambda cls: True)


def get_ipython() -> Any:
    if importlib.util.find_spec("IPython") is None:
        # A NameError, which is how code tells that it is not in a notebook.
        raise NameError("this needs IPython, which is not installed", name="get_ipython")
    from IPython.core.interactiveshell import InteractiveShell

    return InteractiveShell.instance()
