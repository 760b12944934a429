"""What must fail and what must pass: one lecture a case, pinned, edited and built for real."""

import re

import pytest
from conftest import TemporaryCourse


def block(code, *options):
    return "```python\n" + "".join(f"#| {option}\n" for option in options) + code + "\n```\n\n"


def value(source):
    return f"`{{python}} {source}`"


def plot(values, *more):
    return "\n".join(["import matplotlib.pyplot as plt", f"plt.plot({values})", *more])


X = block("x = 0.536")
AB = block("a, b = 1.25, 2.75")
A, B = f"First {value('a')}.\n\n", f"Second {value('b')}.\n\n"
CD = f"First {value('c')}.\n\nSecond {value('d')}."
ALT = "fig-alt: A line."
FRAME = "import pandas as pd\npd.DataFrame({'v': [0.5] * 50 + [0.536] + [0.5] * 50})"
WRITES = block("open('NAME.csv', 'w').write('0.536');") + "[Data](NAME.csv)\n"
MOVE = ("0.536", "0.541")

# name: (lecture, the edit or the edited lecture, the lines reported, words of the report)
CASES = {
    "printed": (block("print(0.536)"), MOVE, [1], "^^^^^ +0.005"),
    "expression": (block("0.536"), MOVE, [1], "- 0.536"),
    "frame": (block(FRAME), MOVE, [1], "+ 50 | 0.541"),
    "asis": (block("print('|a|\\n|-|\\n|0.536|')", "output: asis"), MOVE, [1], "|0.541|"),
    "stderr": (block("import sys\nprint(0.536, file=sys.stderr)", "stderr: true"), MOVE, [1], ""),
    "exception": (block("raise KeyError(0.536)", "error: true"), MOVE, [1], "KeyError"),
    "prose": (X + f"One.\nRight on {value('x:.1%')} of rows.", MOVE, [6], "now 54.1% (+0.5)"),
    "heading": (X + f"## At {value('x')}", MOVE, [5], "At 0.536"),
    "cell": (X + f"| a |\n|---|\n| {value('x')} |", MOVE, [7], "now 0.541"),
    "footnote": (X + f"See.[^n]\n\n[^n]: It is {value('x')}.", MOVE, [7], "It is 0.536."),
    "maths": (X + f"So $p = {value('x')}$.", MOVE, [5], "now 0.541"),
    "summary": (f'---\nsummary: "Ends at {value("x")}."\n---\n' + X, MOVE, [2], "Ends at 0.536."),
    "caption": (X + block(plot([1, 2]), f"fig-cap: At {value('x')}", ALT), MOVE, [6], "At 0.536"),
    "figure": (block(plot([0, 0.536, 1]), ALT), MOVE, [1], "was 0.536, now 0.541"),
    "typed-from-a-title": (
        block(plot([1, 2], "plt.title('r = 0.536')"), ALT) + "It is 0.54.",
        ("0.536", "0.612"),
        [1, 8],
        "0.54 has gone stale",
    ),
    "typed-from-a-point": (
        block(plot([0.125, 0.536, 1]), ALT) + "It is 53.6%,\nfrom 0.125,\nand 0.54 is chance.",
        ("0.536", "0.612"),
        [1, 7],
        "53.6% has gone stale",
    ),
    "file-no-longer-written": (
        WRITES,
        ("open('NAME", "open('other-NAME"),
        [5],
        "no longer writes lectures/file-no-longer-written.csv",
    ),
    "beside-a-mask": (
        block("print('took 1 s for', 0.536)", r"mask: took \d+"),
        MOVE,
        [1],
        "+0.005",
    ),
    "under-a-mask": (block("print('took', 0.536, 's')", r'mask: "took [\d.]+"'), MOVE, [], ""),
    "styled-frame": (
        block(FRAME + ".set_index('v', append=True).assign(w=1).style"),
        MOVE,
        [1],
        "+ 50 | 0.541000 | 1",
    ),
    "file": (WRITES, MOVE, [5], "file.csv, which the code writes, changed"),
    "order": (
        block(plot([1, 2], "print(1)", "plt.show()"), ALT),
        block(plot([1, 2], "plt.show()", "print(1)"), ALT),
        [1],
        "[figure]",
    ),
    "traded-values": (AB + A + B, ("a, b =", "b, a ="), [5, 7], "now 2.75"),
    "traded-blocks": (AB + block("print(a)") + block("print(b)"), ("a, b =", "b, a ="), [5, 9], ""),
    "traded-uses": (
        AB + A + block("a = 2.75") + A,
        AB.replace("a, b", "b, a") + A + AB + A,
        [5, 11],
        "",
    ),
    "edited": (block("print('mean', 1)"), block("y = 2\nprint('median', y)"), [1], "- mean 1"),
    "edited-and-inserted": (
        block("print('mean', 1)"),
        block("print('hello')") + block("y = 2\nprint('mean', y)"),
        [1, 5],
        "- mean 1",
    ),
    "reformatted": (X + value("x:.3f"), (".3f", ".2f"), [5], "now 0.54"),
    "renamed-and-changed": (
        block("r = [0.536]") + value("r[0]"),
        block("s = [0.541]") + value("s[0]"),
        [5],
        "now 0.541 (+0.005)",
    ),
    "plain-renamed-and-changed": (X + value("x"), block("z = 0.541") + value("z"), [5], "+0.005"),
    "replaced": (AB + A, AB + B, [2, 5], "is new"),
    "renamed-and-traded": (
        block("r = [1.25, 2.75]") + value("r[0]") + "\n" + value("r[1]"),
        block("s = [2.75, 1.25]") + value("s[0]") + "\n" + value("s[1]"),
        [5, 6],
        "now 2.75",
    ),
    "requoted-and-traded": (
        block("r = dict(a=1, b=2)") + value("r['a']") + "\n" + value("r['b']"),
        block("r = dict(a=2, b=1)") + value('r["a"]') + "\n" + value('r["b"]'),
        [5, 6],
        "now 2",
    ),
    "inserted": (AB + block("a") + A, AB + block("b") + block("a") + A, [5], "is new"),
    "further-use": (
        AB + A + block("a = 3") + A,
        AB + A + block("a = 2") + A + block("a = 3") + A,
        [5, 11, 17],
        "may have traded places",
    ),
    "further-sentence": (
        AB + A,
        AB + block("c, a = a, 2") + f"Now {value('a')}.\n\n" + block("a = c") + A,
        [9],
        "is new",
    ),
    "rename-trades": (AB + A + B, block("d, c = 1.25, 2.75") + CD, [5, 7], "First 1.25."),
    "rename-chain-trades": (
        AB + A + B,
        block("c, b = 1.25, 2.75") + f"First {value('b')}.\n\nSecond {value('c')}.",
        [5, 7],
        "now 2.75",
    ),
    "sentences-trade": (
        AB + A + B,
        AB + f"First {value('b')}.\n\nSecond {value('a')}.",
        [5, 7],
        "",
    ),
    **{
        f"twins-trade-{name}": (
            AB + text.format(value("a"), value("b")),
            AB + text.format(value("b"), value("a")),
            lines,
            "now 2.75",
        )
        for name, text, lines in (
            ("number", "At depth 1 it is {}.\n\nAt depth 5 it is {}.", [5, 7]),
            ("sign", "For $x>0$ it is {}.\n\nFor $x<0$ it is {}.", [5, 7]),
            ("row", "|m|v|\n|-|-|\n|run 1|{}|\n|run 2|{}|", [7, 8]),
            ("heading", "## Train\nIt is {}.\n\n## Test\nIt is {}.", [6, 9]),
        )
    },
    "colour": (block(plot("[1, 2], color='red'"), ALT), ("red", "blue"), [1], "was red, now blue"),
    "twins-move": (
        AB + f"Depth 1: {value('a')}.\n\nDepth 5: {value('b')}.",
        block("c, d = 1.25, 2.75") + f"Depth 5: {value('d')}.\n\nDepth 1: {value('c')}.",
        [],
        "",
    ),
    "chinese-sentences-move": (
        AB + f"\u7532{value('a')}\u3002\u7532\u4e59{value('b')}\u3002",
        block("c, d = 1.25, 2.75") + f"\u7532\u4e59{value('d')}\u3002\u7532{value('c')}\u3002",
        [],
        "",
    ),
    "cells-trade": (
        AB + f"|m|v|\n|-|-|\n|one|{value('a')}|\n|two|{value('b')}|",
        block("d, c = 1.25, 2.75") + f"|m|v|\n|-|-|\n|one|{value('c')}|\n|two|{value('d')}|",
        [7, 8],
        "now 2.75",
    ),
    "edited-blocks-trade": (
        AB + "Treated:\n" + block("a") + "Control:\n" + block("b"),
        AB + "Treated:\n" + block("+b") + "Control:\n" + block("+a"),
        [6, 11],
        "+ 2.75",
    ),
    "edited-and-reworded": (
        AB + "Treated:\n" + block("a") + "Control:\n" + block("b"),
        AB + "With it:\n" + block("+b") + "Without:\n" + block("+a"),
        [6, 11],
        "traded places with another\n   With it:\n   + 2.75",
    ),
    "both-renamed": (AB + A + B, block("c, d = 1.25, 2.75") + CD, [], ""),
    "both-edited": (
        AB + "Treated:\n" + block("a") + "Control:\n" + block("b"),
        AB + "Treated:\n" + block("+a") + "Control:\n" + block("+b"),
        [],
        "",
    ),
    "one-renamed-and-reworded": (
        AB + A + B,
        block("c, b = 1.25, 2.75") + value("c") + " " + B,
        [],
        "",
    ),
    "vanished-value": (AB + A + B, AB + A, [2], "the value `b` vanished"),
    "vanished-use": (AB + A + A, AB + A, [5], "the value `a` vanished"),
    "deleted": (AB + block("print(a)") + A, AB + A, [1], "at or near this line vanished"),
    "muted": (AB + block("print(a)"), ("print(a)", "c = a"), [5], "- 1.25"),
    "silenced": (AB + block("print(a)"), AB + block("print(a)", "output: false"), [5], "vanished"),
    "unpinned": (AB + block("print(a)"), AB + block("print(a)", "pin: false"), [5], "vanished"),
    "spelling": (
        block("import numpy as np\nx = [1.0]") + value("x"),
        ("[1.0]", "[np.float64(1.0)]"),
        [6],
        "Only the spelling changed",
    ),
    "last-digits": (block("print(0.3)"), ("0.3", "0.1 + 0.2"), [1], "Only digits past the tenth"),
    "no-rtol": (block("print(0.12999)"), ("0.12999", "0.13001"), [1], ""),
    "rtol-elsewhere": (
        block("x = 0.12999\nprint(x)", "rtol: 1e-3") + block("x") + value("x"),
        ("0.12999", "0.13001"),
        [7, 11],
        "",
    ),
    "rtol-of-zero": (
        "---\nrtol: 0.1\n---\n" + block("print(0.536)", "rtol: 0"),
        MOVE,
        [4],
        "",
    ),
    "past-rtol": (block("print(0.536)", "rtol: 1e-3"), MOVE, [1], ""),
    "claim": (X + '[It is low]{check="x < 0.54"}', MOVE, [5], "x = 0.541"),
    "crash": (
        X + value("x") + "\n\n" + block("assert x < 0.54") + block("print(1)") + value("2 * x"),
        MOVE,
        [5, 8],
        "now 0.541",
    ),
    "prose-edit": (AB + A, ("First", "Above all,"), [], ""),
    "moved": (AB + A + B + block("a") + block("b"), AB + block("b") + B + block("a") + A, [], ""),
    "renamed": (AB + block("a") + A, block("c = 1.25") + block("c") + value("c"), [], ""),
    "renamed-and-moved": (
        block("a, r = 1.25, [2.75]") + A + value("r[0]"),
        block("c, s = 1.25, [2.75]") + value("s[0]") + " " + value("c"),
        [5, 5],
        "may have traded places",
    ),
    "zero-term": (block("print(f'y = 1.0{1e-9:+.2f}x')"), ("1e-9", "-1e-9"), [], ""),
    "relabelled": (block("print(1)", "label: one"), ("one", "two"), [], ""),
    "comment": (block("print('#', 1)  # one"), ("# one", "\n# it's two"), [], ""),
    "thickness": (block(plot("[1, 2], lw=2"), ALT), ("lw=2", "lw=3"), [], ""),
    "negative-zero": (block("import numpy\nnumpy.round([1e-9, 1])"), ("1e-9", "-1e-9"), [], ""),
    "address": (block("1, object()") + value("(lambda: 0)"), ("object()", "(object())"), [], ""),
    "rtol": (block("print(0.12999)", "rtol: 1e-3"), ("0.12999", "0.13001"), [], ""),
    "atol": ("---\natol: 0.01\n---\n" + X + block("x") + value("x"), MOVE, [], ""),
    "timing": (block("import time\ntime.time()", "pin: false"), ("time()", "time_ns()"), [], ""),
}


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    """What `build` says of each edited lecture."""
    course = TemporaryCourse(tmp_path_factory.mktemp("drift"))
    for name, (lecture, *_) in CASES.items():
        course.lecture(lecture.replace("NAME", name), name)
    course.passes("pin")
    for name, (lecture, edit, *_) in CASES.items():
        edited = edit if isinstance(edit, str) else lecture.replace(*edit)
        assert edited != lecture
        course.lecture(edited.replace("NAME", name), name)
    said = dict.fromkeys(CASES, "")
    for found in re.finditer(r"^lectures/([\w-]+)\.\S+:\d+: .*\n(?: .*\n)*", course.fails(), re.M):
        said[found[1]] += found[0]
    return said


@pytest.mark.parametrize("name", CASES)
def test_an_edit_is_reported_at_its_lines_and_nowhere_else(report, name):
    _, _, lines, words = CASES[name]
    assert sorted(map(int, re.findall(r"^\S+:(\d+):", report[name], re.M))) == lines, report[name]
    assert words in report[name]
