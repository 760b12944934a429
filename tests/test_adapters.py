"""Each private name or patch in `kernel/adapters` and `run/child` still does its job.

Patches last for the life of a process, so those are tried in one of their own.
"""

import contextlib
import importlib
import random
import subprocess
import sys

import numpy as np
import pytest
from conftest import dedent

from standarderror.generator.kernel.adapters import interpreter, settings, stand_ins

PATCHES = {
    "exit handlers": """
        import atexit, threading, time
        threading.Thread(target=lambda: (time.sleep(0.05), seen.append("thread"))).start()
        atexit.register(seen.append, "handler")
        interpreter.run_exit_handlers()
        assert seen == ["thread", "handler"]""",
    "environment": """
        interpreter.watch_environment(seen.append)
        os.getenv("A"), "B" in os.environ, list(os.environ)
        assert seen == ["A", "B", None]""",
    "worker starts": """
        import multiprocessing.util
        interpreter.watch_worker_starts(seen.append)
        command = [sys.executable, "-Sc", ""]
        os.waitpid(multiprocessing.util.spawnv_passfds(os.fsencode(command[0]), command, []), 0)
        assert seen == [command]""",
    "path conversions": """
        interpreter.watch_path_conversions(lambda path, by: seen.append((path, by)))
        os.fspath("a"), os.path.expanduser("b"), str(Path("c"))
        assert {(name, "<string>") for name in "abc"} <= set(seen)""",
    "pools": """
        import multiprocessing, pickle
        from standarderror.generator.kernel.adapters import pools
        pools.adapt(multiprocessing)
        assert sys.platform != "linux" or multiprocessing.get_start_method() == "fork"
        def in_a_block(): ...
        try: multiprocessing.get_context("spawn").Process(target=in_a_block).start()
        except pickle.PicklingError as error: seen.append(str(error))
        assert "defined in a block" in seen[0]""",
    "IPython's shell": """
        import IPython
        from standarderror.generator.kernel.display.ipython import provide_shell
        from standarderror.generator.kernel.display import shell
        shell.Shell.__init__ = lambda self, screen: seen.append(screen)
        provide_shell(IPython.core.interactiveshell, "screen")
        assert not seen
        assert isinstance(IPython.get_ipython(), shell.Shell)
        assert IPython.get_ipython() is IPython.InteractiveShell.instance()
        assert seen == ["screen"]""",
    "status calls and fields": """
        from standarderror.generator.run.child.standarderror_watch import Watch
        Path("f").touch()
        Watch(lambda action, path: seen.append((action, os.path.basename(path))))
        Path("f").is_file(), os.path.isdir("f"), Path("f").resolve(), list(Path().glob("g"))
        assert ("look", "f") in seen and {action for action, _ in seen} <= {"look", "list"}
        assert ("look", "g") in seen or ("list", ".") in seen
        next(os.scandir()).stat().st_mtime, os.stat("f")[6], os.stat("f").st_mode
        assert {("times", "f"), ("size", "f"), ("permissions", "f")} <= set(seen)""",
    "modules from source": """
        import py_compile
        from standarderror.generator.run.child import sitecustomize
        Path("m.py").write_text("n = 1"); os.utime("m.py", (0, 0)); py_compile.compile("m.py")
        Path("m.py").write_text("n = 2"); os.utime("m.py", (0, 0))
        sitecustomize.load_local_modules_from_source()
        assert __import__("m").n == 2""",
}


@pytest.mark.parametrize("code", PATCHES.values(), ids=PATCHES)
def test_a_patch_takes_effect(tmp_path, code):
    start = "import os, sys\nfrom pathlib import Path\nseen = []\n"
    start += "from standarderror.generator.kernel.adapters import interpreter\n"
    subprocess.run([sys.executable, "-c", start + dedent(code)], cwd=tmp_path, check=True)


def test_both_ways_to_import_pass_through_the_context(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    for name in ("by_statement", "by_call"):
        (tmp_path / f"{name}.py").touch()
    seen = []
    with interpreter.around_imports(lambda name: contextlib.nullcontext(seen.append(name))):
        import by_statement  # noqa: F401

        importlib.import_module("by_call")
    assert seen == ["by_statement", "by_call"]


@pytest.mark.parametrize("name", settings.SETTINGS)
def test_each_packages_settings_can_be_read(name):
    module = pytest.importorskip(name)
    assert settings.SETTINGS[name](module) == settings.current_settings()[name]


def test_each_stand_in_names_a_class_that_exists():
    import functools
    import threading

    import pandas as pd
    from scipy import sparse
    from sklearn.neighbors import KDTree, _kd_tree

    values = [vars(int), property(), staticmethod(len), classmethod(len), functools.cache(len)]
    values += [functools.cached_property(len), threading.Lock(), threading.RLock()]
    values += [pd.DataFrame(), pd.Series([1]), sparse.eye(1), KDTree([[0.0]])]
    values += [_kd_tree.KDTree32([[0.0]])]
    assert len(values) == len(stand_ins.STAND_INS)
    assert [value for value in values if stand_ins.stand_in(value) is None] == []
    for generator in (np.random.rand.__self__, random.random.__self__):
        assert stand_ins.stand_in(generator) == ()
