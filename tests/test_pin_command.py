"""`pin`, the pin file and typed numbers, through the real command."""

import difflib
import re
import shutil
from pathlib import Path

import pytest
from test_drift import block, value

PINS = "lectures/a.pins.toml"
LECTURE = block("x = 0.536\nprint(x)") + f"It is {value('x:.1%')}.\n"


def changed_lines(before, after):
    return [
        line for line in difflib.ndiff(before.split("\n"), after.split("\n")) if line[0] in "+-"
    ]


def conflict(ours, theirs):
    """What git leaves where two files of equal length differ."""
    return "\n".join(
        one if one == two else f"<<<<<<< HEAD\n{one}\n||||||| base\n?\n=======\n{two}\n>>>>>>> b"
        for one, two in zip(ours.split("\n"), theirs.split("\n"), strict=True)
    )


@pytest.fixture
def pinned(course):
    course.lecture(LECTURE)
    course.passes("pin")
    return course


def test_the_report_of_a_drifted_value(course):
    course.lecture(
        block("worst, n = 0.536, 20")
        + f"Look. The line is right on {value('worst:.1%')} of {value('n')} rows. That is poor.\n\n"
        + f"Only {value('worst:.1%')}!\n",
        "my lecture",
    )
    course.passes("pin")
    (pins,) = course.root.glob("lectures/*.toml")
    course.edit(pins, 'python = "3', 'python = "2')
    course.edit("lectures/my lecture.md", "0.536", "0.541")
    expected = (
        "lectures/my lecture.md:5: a quoted value drifted\n"
        "   The line is right on 53.6% of 20 rows.\n"
        "                        ^^^^^ now 54.1% (+0.5)   worst:.1%\n"
        "lectures/my lecture.md:7: also here: Only 53.6%!\n"
        "   changed since pinning: python 2"
    )
    output = course.fails("build")
    assert expected in output
    assert output.count("standarderror pin ") == 1


def test_one_changed_number_changes_one_line(course):
    frame = "import pandas as pd\npd.DataFrame({'a': [1, 2.25], 'b': [3, 4]})"
    figure = "import matplotlib.pyplot as plt\nplt.plot([0, 3.25, 9]);"
    uses = f"{value('x')} and {value('x')}"
    course.lecture(
        block("print(0, 1.25, 2, sep='\\n')")
        + block(frame)
        + block(figure)
        + block("x = 4.25")
        + uses
    )
    course.passes("pin")
    for number in ("1.25", "2.25", "3.25", "4.25"):
        before = course.read(PINS)
        course.edit("lectures/a.md", number, number.replace("2", "7"))
        course.passes("pin")
        gone, come = changed_lines(before, course.read(PINS))
        assert number in gone
        assert number.replace("2", "7") in come


def test_the_page_and_the_pins_keep_what_was_approved(course):
    course.lecture(
        block("print(0.12999)", "rtol: 1e-3") + block("print(object())") + block("print('one')")
    )
    course.passes("pin")
    course.edit(PINS, 'python = "', 'python = "0.9.')
    windows = "\ufeff" + course.read(PINS).replace("\n", "\r\n")
    course.write(PINS, windows.encode())
    course.edit("lectures/a.md", "print(0.12999)", "print(13001 / 100000)")
    course.passes("build")
    assert "0.12999" in course.page()
    assert "0.9.3" in course.page()
    assert "0.13001" not in course.page()
    assert " at 0x" not in course.page() + windows

    course.passes("pin")
    assert '"0.9.3' in course.read(PINS)
    course.edit("lectures/a.md", "'one'", "'two'")
    course.passes("pin")
    assert "0.12999" in course.read(PINS)
    assert '"0.9.3' not in course.read(PINS)


def test_pin_leaves_a_matching_file_as_it_was_saved(pinned):
    saved = ("\ufeff# Mine\n" + pinned.read(PINS)).replace("\n", "\r\n").encode()
    pinned.write(PINS, saved)
    pinned.edit("lectures/a.md", "print(x)", "print(x)  # a comment")
    pinned.passes("pin")
    assert (pinned.root / PINS).read_bytes() == saved


def test_pin_new_adds_and_never_approves_a_change(pinned):
    pinned.lecture(block("y = x = 0.536\nprint(2 * y)") + f"{value('x:.1%')} {value('7 * 11')}")
    assert "+ 1.072" in pinned.fails("pin", "--new")
    assert '"77"' in pinned.read(PINS)
    assert "1.072" not in pinned.read(PINS)
    assert "is new" not in pinned.fails("build")


def test_pin_new_takes_no_changed_sentence_for_a_new_use(course):
    for slug, sentence in {"same": "The baseline scores", "reworded": "At first it got"}.items():
        course.lecture(block("x = 0.81") + f"The baseline scores {value('x')}.\n\n", slug)
        course.passes("pin", slug)
        before = block("x = 0.55") + f"{sentence} {value('x')}.\n\n"
        course.lecture(before + block("x = 0.81") + f"Tuned, it scores {value('x')}.", slug)
    course.fails("pin", "--new")
    output = course.fails("build")
    assert "same.md:5: a quoted value drifted" in output
    assert "reworded.md:5: a quoted value is new" in output


def test_a_prose_edit_never_changes_the_pin_file(pinned):
    before = pinned.read(PINS)
    pinned.edit("lectures/a.md", "It is", "We found")
    assert "No pin changed" in pinned.passes("pin", "a")
    assert pinned.read(PINS) == before


def test_a_lecture_without_results_has_no_pin_file(pinned):
    pinned.lecture("Words only.")
    assert "vanished" in pinned.fails("build")
    pinned.publish()
    assert not (pinned.root / PINS).exists()


@pytest.mark.parametrize(
    ("damage", "report"),
    [
        (lambda text: None, r"a\.md:1: .*new[\s\S]*a\.pins\.toml is missing"),
        (lambda text: "", r"toml:1: .*damaged: `format` is missing"),
        (lambda text: text.replace("[[value]]", "[[value]"), r"toml:16: .*not valid TOML"),
        (lambda text: text.replace('"53.6%"', "53.6"), r"toml:16: .*`text` should be a string"),
        (lambda text: conflict(text, text.replace("0.536", "0.6")), r"toml:13: .*merge conflict"),
    ],
)
def test_an_unusable_pin_file_fails_and_pin_mends_it(pinned, damage, report):
    whole = pinned.read(PINS)
    (pinned.root / PINS).unlink()
    if damage(whole) is not None:
        pinned.write(PINS, damage(whole).encode())
        pinned.fails("pin", "--new")
    output = pinned.fails("build")
    assert re.search(report, output), output
    assert "standarderror pin a\n" in output
    pinned.passes("pin")
    assert pinned.read(PINS) == whole


def test_a_newer_format_is_never_overwritten(pinned):
    pinned.write(PINS, "format = 3\nnot TOML any more")
    for verb in ("build", "pin"):
        assert f"{PINS}:1: this pin file has format 3" in pinned.fails(verb)
    assert pinned.read(PINS) == "format = 3\nnot TOML any more"


def test_format_1_still_opens(course):
    """Never pin this fixture again: it stands for the files that authors have committed."""
    shutil.copytree(
        Path(__file__).parent / "format-1", course.root / "lectures", dirs_exist_ok=True
    )
    course.passes("build")
    course.edit("lectures/a.md", "low, high =", "high, low =")
    assert course.fails("build").count("drifted") == 6

    # The upgrade shows what it accepts, and the new file guards as much.
    output = course.passes("pin")
    assert output.count("drifted") == 6
    assert "a.pins.toml:1: upgraded to format 2" in output
    assert "format = 2" in course.read(PINS)
    course.passes("check")
    course.edit("lectures/a.md", "high, low =", "low, high =")
    assert course.fails("build").count("drifted") == 6


def test_a_renamed_lecture_leaves_an_orphan(pinned):
    (pinned.root / "lectures/a.md").rename(pinned.root / "lectures/b.md")
    assert f"{PINS}:1: this pin file has no lecture" in pinned.fails("build")
    pinned.publish()
    assert not (pinned.root / PINS).exists()


def test_a_file_stays_pinned_when_the_code_no_longer_needs_to_write_it(course):
    code = "import os\nif not os.path.exists('d.csv'):\n    open('d.csv', 'w').write('1')"
    course.lecture(block(code) + "[Data](d.csv)")
    course.passes("pin")
    course.passes("check")
    course.write("lectures/d.csv", "2")
    assert "a.md:7: lectures/d.csv, which the code writes, changed" in course.fails("check")


def test_what_pin_refuses(course):
    plt = "import matplotlib.pyplot as plt, random\n"
    artist = (
        "class Odd(plt.Artist):\n    def draw(self, renderer): pass\nplt.gca().add_artist(Odd())"
    )
    refused = {
        "value": (block("import random") + value("random.random()"), "5: two runs disagree"),
        "plot": (
            block(plt + "plt.plot([random.random() for _ in 'abcd'])"),
            "1: two runs disagree",
        ),
        "jitter": (block("import seaborn\nseaborn.stripplot([1, 2, 3])"), "1: two runs disagree"),
        "claim": (block("x = 1") + '[Big]{check="x > 2"}', '5: a claim is false: "Big"'),
        "artist": (block(plt + artist), "1: this figure cannot be pinned"),
    }
    for name, (lecture, _) in refused.items():
        course.lecture(lecture, name)
    output = course.fails("pin")
    for name, (_, message) in refused.items():
        assert f"lectures/{name}.md:{message}" in output
    assert output.count("unless you pass seed=0") == 1
    assert not list(course.root.glob("lectures/*.toml"))

    course.lecture(block(plt + artist, "pin: false"), "artist")
    course.passes("pin", "artist")


@pytest.mark.parametrize("side", [0, 1])
def test_stale_numbers_are_found_on_either_side_of_a_conflict(pinned, side):
    old = pinned.read(PINS)
    pinned.edit("lectures/a.md", "0.536", "0.712")
    pinned.passes("pin")
    sides = [old, pinned.read(PINS)]
    pinned.write(PINS, conflict(sides[side], sides[1 - side]).encode())
    pinned.edit("lectures/a.md", "It is", "Not 0.54 but")
    assert "a.md:6: the typed number 0.54 has gone stale" in pinned.fails("pin")
    pinned.edit("lectures/a.md", "0.54 but", "[0.54]{.literal} but")
    pinned.publish()
