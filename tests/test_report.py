import io
import sys

import pytest

from standarderror.generator.cli.report import Reporter
from standarderror.generator.model.output import Tolerance
from standarderror.generator.model.problems import Detail, Problem
from standarderror.generator.outputs.text.kind import Text
from standarderror.generator.pins.report.diff import diff


@pytest.fixture
def report(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    for name in ("GITHUB_ACTIONS", "GITHUB_WORKSPACE", "NO_COLOR", "TERM"):
        monkeypatch.delenv(name, raising=False)

    def printed(*problems, root=tmp_path, encoding="utf-8", terminal=False, **environment):
        stream = io.TextIOWrapper(io.BytesIO(), encoding=encoding, newline="\n")
        stream.isatty = lambda: terminal
        with monkeypatch.context() as patch:
            patch.setattr(sys, "stdout", stream)
            for name, value in environment.items():
                patch.setenv(name, value)
            Reporter("standarderror", root).problems(problems)
        return stream.buffer.getvalue().decode(encoding)

    return printed


def drift(old, new):
    details = diff([Text("stdout", old)], [Text("stdout", new)], Tolerance())
    return Problem("a.md", 3, "drifted", details=details)


def test_a_diff_marks_the_numbers_under_their_heading(report):
    old = "shift acc n\n0 0.816 9\n1 0.758 9\n2 0.536 1,000"
    assert report(drift(old, old.replace("0.536 1,000", "0.541 990"))) == (
        "a.md:3: drifted\n"
        "     shift acc n\n"
        "     ...\n"
        "   - 2 0.536 1,000\n"
        "   + 2 0.541 990\n"
        "       ^^^^^ ^^^ +0.005, -10\n"
    )


LONG = "\n".join(f"row {n}" for n in range(5000))


@pytest.mark.parametrize(
    ("old", "new", "shown", "lines"),
    [
        (LONG, LONG.replace("row", "line"), "... and more", 24),
        (LONG, LONG.replace("row 4000\n", "row 4000\nextra\n"), "+ extra", 4),
        (LONG, LONG.replace("row 7\n", "").replace("4000", "4000.5"), "^ +0.5", 8),
        ("1 " * 5000 + "2.5 7", "1 " * 5000 + "2.75 7", "^^^^ +0.25", 4),
        ("a" * 5000, "a" * 4000 + "b" * 1000, "ab", 4),
    ],
    ids=["all", "inserted", "far apart", "wide numbers", "wide words"],
)
def test_long_output_is_cut_to_what_changed(report, old, new, shown, lines):
    output = report(drift(old, new))
    assert shown in output
    assert len(output.splitlines()) <= lines
    assert max(map(len, output.splitlines())) < 130


def test_a_command_is_quoted_and_said_once_for_a_lecture(report, tmp_path):
    stale = Problem("a.md", 2, "stale", "Retype it.")
    moved = Problem("a.md", 1, "moved", "Run:", command=("pin", "a; b"), cause="numpy 1 -> 2")
    assert report(moved, stale, stale, moved) == (
        "a.md:1: moved\na.md:2: stale\na.md:2: stale\n   Retype it.\n"
        "a.md:1: moved\n   numpy 1 -> 2\n   Run: standarderror pin 'a; b'\n"
    )
    assert f"'a; b' --root {tmp_path / 'c'}\n" in report(moved, root=tmp_path / "c")


@pytest.mark.parametrize(
    ("options", "coloured"),
    [
        ({"terminal": True}, True),
        ({"terminal": False}, False),
        ({"terminal": True, "NO_COLOR": "1"}, False),
        ({"terminal": True, "TERM": "dumb"}, False),
    ],
)
def test_colour_is_for_terminals(report, options, coloured):
    assert ("\x1b[" in report(drift("1", "2"), **options)) == coloured


@pytest.mark.parametrize(
    ("encoding", "text", "indent"), [("utf-8", "精度 1", 5), ("ascii", r"\u7cbe\u5ea6 1", 13)]
)
def test_carets_line_up_in_any_locale(report, encoding, text, indent):
    problem = Problem("a.md", 1, "é", details=(Detail("精度 1", marks=((3, 4),)),))
    assert report(problem, encoding=encoding).endswith(f"   {text}\n   {' ' * indent}^\n")


def test_annotations_point_into_the_checkout(report, tmp_path):
    problem = Problem("a,b.md", 3, "50%\nof it", "Mend it.", (Detail("x", note="y"),))
    warning = Problem("c.md", 1, "no alt", warning=True)
    output = report(
        problem, warning, root=tmp_path / "c", GITHUB_ACTIONS="true", GITHUB_WORKSPACE=str(tmp_path)
    )
    assert output.endswith(
        "::error file=c/a%2Cb.md,line=3::50%25%0Aof it%0Ax%0Ay%0AMend it.\n"
        "::warning file=c/c.md,line=1::no alt\n"
    )


def test_a_lectures_text_steers_neither_the_terminal_nor_the_runner(report):
    text = "::notice::a\n ::notice::b\r::notice::c ##[notice]d \x1b[2J\x9b\u2028::notice::e"
    details = (Detail(text), Detail(text, marks=((0, 1),), note=text))
    output = report(Problem("a.md", 1, text, text, details), GITHUB_ACTIONS="true")
    commands = [line for line in output.splitlines() if line.lstrip().startswith("::")]
    assert [command.partition(",")[0] for command in commands] == ["::error file=a.md"]
    assert "##[" not in output
    assert output.replace("\n", "").isprintable()
