"""What `pin` does with the pins of lectures that were renamed, parked or deleted."""

import pytest
from test_drift import block


def move(course, old, new):
    target = course.root / "lectures" / new
    target.parent.mkdir(exist_ok=True)
    (course.root / "lectures" / old).rename(target)


def pin_files(course):
    files = course.root.glob("lectures/**/*.pins.toml")
    return {
        file.relative_to(course.root / "lectures").as_posix(): file.read_text() for file in files
    }


@pytest.mark.parametrize(
    ("old", "new", "code", "names"),
    [
        ("a.md", "b.md", "print(0.9)", ()),
        ("a.md", "a/index.md", "print(9 / 10)", ("a",)),
        ("a/index.md", "b.md", "x = 9\nprint(x / 10)", ("b",)),
    ],
)
def test_a_renamed_and_edited_lecture_keeps_its_guard(course, old, new, code, names):
    course.write(f"lectures/{old}", block("print(0.536)") + "It scores 0.536.")
    course.passes("pin")
    move(course, old, new)
    course.edit(f"lectures/{new}", "print(0.536)", code)
    assert "0.536 has gone stale" in course.fails("pin", *names)
    course.edit(f"lectures/{new}", "scores 0.536", "scores well")
    assert "0.536" in course.passes("pin")
    assert list(pin_files(course)) == [new.replace(".md", ".pins.toml")]


def test_renumbered_lectures_and_drafts_each_get_their_own_pins(course):
    for number in (1, 2):
        course.lecture(block(f"print({number}.25)"), number)
    course.lecture("---\ndraft: true\n---\n" + block("print('a draft')"), "d")
    course.passes("pin", "--drafts")
    before = pin_files(course)
    for old, new in ("23", "12", "de"):
        move(course, f"{old}.md", f"{new}.md")
    course.lecture(block("print('new'.upper())"), 1)
    course.passes("pin")
    after = pin_files(course)
    assert [after.pop(f"{new}.pins.toml") for new in "23e"] == [
        before[f"{old}.pins.toml"] for old in "12d"
    ]
    assert "NEW" in after.pop("1.pins.toml")
    assert not after


def test_nothing_is_guessed_or_lost_where_two_orphans_fit(course):
    for slug, number in (("a", 1.25), ("b", 2.25)):
        course.lecture(block(f"print({number})"), slug)
    course.passes("pin")
    before = pin_files(course)
    for old, new in ("ac", "bd"):
        move(course, f"{old}.md", f"{new}.md")
        course.edit(f"lectures/{new}.md", ".25", ".75")
    assert "a.pins.toml or lectures/b.pins.toml" in course.fails("pin")
    assert pin_files(course) == before
    move(course, "a.pins.toml", "c.pins.toml")
    assert "2.25" in course.passes("pin")


def test_the_pins_of_a_parked_lecture_stay_and_those_of_a_deleted_one_go(course):
    for slug in "abc":
        course.lecture(block(f"print({slug!r})"), slug)
    course.passes("pin")
    move(course, "a.md", "_a.md")
    (course.root / "lectures/b.md").unlink()
    assert "b.pins.toml:1: removed" in course.passes("pin")
    course.passes("build")
    assert sorted(pin_files(course)) == ["a.pins.toml", "c.pins.toml"]


def test_pin_reports_what_the_page_would_and_pins_what_it_can(course):
    course.lecture("# B", "b")
    course.lecture(block("print(1)") + "$\\frac{1$\n\n[x](gone.csv)\n\n[y](b.md#no)\n\n@fig-no\n")
    output = course.fails("pin", "a")
    assert all(f"lectures/a.md:{line}: " in output for line in (5, 7, 9, 11)), output
    assert list(pin_files(course)) == ["a.pins.toml"]


def test_a_copy_of_a_lecture_does_not_take_its_guard(course):
    for slug in "ab":
        course.lecture(block(f"print(0.536, {slug!r})") + "It scores 0.536.", slug)
    course.passes("pin")
    course.lecture(course.read("lectures/a.md"), "copy")
    course.edit("lectures/a.md", "print(0.536", "print(0.9")
    (course.root / "lectures/b.md").unlink()
    assert "a.md:5: the typed number 0.536 has gone stale" in course.fails("pin")
