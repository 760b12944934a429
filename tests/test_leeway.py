"""What does not count in an output: the run's own clock, and what a mask covers."""

import datetime
import re
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st
from test_drift import block, value

from standarderror.generator.outputs.text.kind import Text
from standarderror.generator.pins.leeway.clock import own_stamps
from standarderror.generator.pins.leeway.suggestion import suggested_mask
from standarderror.generator.pins.matching.match import is_same
from standarderror.generator.pins.pin import Candidate, Pin

FORMS = [
    *("%a, %d %b %Y", "%H:%M:%S", "%Y-%m-%d %H:%M:%S.%f", "%Y-%m-%dT%H:%M:%S+00:00", "%c", "%x"),
    *("%B %d, %Y", "%A, %d %B %Y", "%d.%m.%Y %H:%M", "%I:%M %p", "%Y-%m-%d %H:%M:%S,123 INFO"),
]
moments = st.datetimes(datetime.datetime(2020, 1, 1), datetime.datetime(2090, 1, 1))


def shown_at(moment, text):
    seconds = moment.replace(tzinfo=datetime.UTC).timestamp()
    clock = own_stamps([text], (seconds - 0.5, seconds + 2))
    return Pin("block", "", (Text("stdout", text),), clock=clock)


def agree(old, new, mask=""):
    return is_same(old, Candidate(new, 1, ("", ""), mask=mask))


@given(moments, moments, st.sampled_from([*FORMS, None]))
def test_the_clock_does_not_count_and_all_else_does(then, now, form):
    def table(moment, result):
        stamp = moment.strftime(form) if form else repr(moment.replace(fold=0))
        return shown_at(moment, f"Date: {stamp:>60}   AIC: {result}")

    assert agree(table(then, 1.5), table(now, 1.5))
    assert not agree(table(then, 1.5), table(now, 1.6))


def test_a_date_in_the_data_counts_even_if_it_is_todays():
    monday, friday = datetime.datetime(2027, 1, 4, 9), datetime.datetime(2027, 1, 8, 9)
    text = "last row {}, printed {}".format
    pinned = shown_at(monday, text("2027-01-04", "2027-01-04"))
    assert agree(pinned, shown_at(friday, text("2027-01-04", "2027-01-08")))
    assert not agree(pinned, shown_at(friday, text("2027-01-05", "2027-01-08")))
    pinned = shown_at(monday, text("2026-12-31", "2027-01-04"))
    assert not agree(pinned, shown_at(friday, text("2027-01-08", "2027-01-08")))


def test_the_clock_in_a_reused_study_does_not_count(course):
    code = "from standarderror import study\nimport logging, time\n@study\ndef fit():\n"
    # As in a summary, it is a library that asks for the time.
    code += "    time.sleep(1)\n"
    code += "    return logging.Formatter().formatTime(logging.makeLogRecord({}))\n"
    course.lecture(block(code + "print(fit(), 1.5)") + block("x = 1"))
    course.passes("pin")
    time.sleep(1)
    course.edit("lectures/a.md", "x = 1", "x = 2")
    course.passes("build")


def test_a_regression_summary_is_pinned_as_it_is(course):
    code = "import statsmodels.api as sm, time\n"
    code += "sm.OLS([1, 2, 4, 3, 6, 5, 8, 9], [*range(8)]).fit().summary()"
    course.lecture(block(code) + f"Computed at {value('time.ctime()')}.")
    course.passes("pin")
    pins = course.read("lectures/a.pins.toml")
    time.sleep(1)
    course.passes("pin", "a")
    assert course.read("lectures/a.pins.toml") == pins
    course.passes("build")
    assert re.search(r"Time:\D*(\S{8})", pins)[1] in course.page()
    course.edit("lectures/a.md", "8, 9]", "8, 9.1]")
    output = course.fails("build")
    assert "this block's output drifted" in output
    assert "quoted value" not in output


@pytest.mark.parametrize(
    ("old", "new", "mask", "same"),
    [
        ("t 9.5 s | 0.81", "t 10.25 s | 0.81", r"t [\d.]+", True),
        ("t 9.5 s | 0.81", "t 10.25 s | 0.82", r"t [\d.]+", False),
        ("     t  acc\na  9ms  0.8", "      t  acc\na  10ms  0.8", r"\d+ms", True),
        ("retry\n1", "retry\nretry\n1", r"^retry$", True),
        ("retry\n1", "retry\nretry\n2", r"^retry$", False),
        ("a b 9ms", "a  b 9ms", r"\d+ms", False),
    ],
)
def test_a_mask_covers_only_what_it_matches(old, new, mask, same):
    pins = (Pin("block", "", (Text("stdout", text),)) for text in (old, new))
    assert agree(*pins, mask) == same


@pytest.mark.parametrize(
    ("first", "second", "mask"),
    [
        ("fit took 0.12 s, R2 0.9", "fit took 9.5e-05 s, R2 0.9", r"took +\d[\d.e+-]*"),
        ("0.9 wall=3ms", "0.9 wall=14ms", r"wall=\d[\d.e+-]*ms"),
        ("it's ab1f\n0.9", "it's 77c0\n0.9", r"it''s +\S+"),
        ("0.12", "0.13", None),
        ("mean 0.12", "mean 0.13", None),
        ("a\nb", "a", None),
    ],
)
def test_the_suggested_mask(first, second, mask):
    assert suggested_mask([first], [second], "") == (f"#| mask: '{mask}'" if mask else "")


def test_the_suggested_line_can_be_pasted(course):
    code = "import time\nprint('took', time.perf_counter(), 's # of it', 0.536)"
    course.lecture(block(code))
    (line,) = re.findall(r"(?m)^ *#\| (mask: .*)", course.fails("pin"))
    course.lecture(block(code, line))
    course.passes("pin")
    course.passes("check")
    course.lecture(block(code, "mask: took ("))
    assert "a.md:2: the option `mask` cannot be `took (`" in course.fails("check")
