"""Figure pins of format 1 keep passing, and keep guarding all that they hold."""

import tomllib
from pathlib import Path

import matplotlib as mpl
import pytest
from gallery import drawn, pinned

from standarderror.generator.outputs.figure.pin import differences, from_pin, to_pin

FILE = Path(__file__).parent / "format-1-figures/pins.toml"
FROZEN = {each["code"]: each["pin"] for each in tomllib.loads(FILE.read_text())["figure"]}


@pytest.mark.parametrize("code", FROZEN)
def test_a_frozen_pin_passes(code):
    if "autopct" in code and mpl.__version_info__ < (3, 11):
        pytest.skip("format 1 holds a pie's texts in the order that matplotlib 3.11 makes them")
    old, plot = from_pin(FROZEN[code]), drawn(code).plot
    assert old.is_format_1
    assert not pinned(plot).is_format_1
    assert differences(old, plot) == ()
    assert to_pin(plot.as_format_1).keys() == FROZEN[code].keys()


@pytest.mark.parametrize(
    ("part", "edited", "message"),
    [
        ("color=list('rbb')", "color=list('brb')", "bars 1 colours"),
        ("ax.scatter(y,x,c='b')", "ax.scatter(y,x,c='b',s=9)", "points 2: in size"),
        ("'k--'); ax.legend(a,", "'k--'); ax.legend(a[::-1],", "a (as line 2"),
        ("style=x > 5", "style=x > 6", "points 1 markers"),
        ("ax.boxplot([y, x / 23])", "ax.boxplot([y, x / 22])", "in y"),
    ],
)
def test_a_frozen_pin_still_guards(part, edited, message):
    (code,) = (code for code in FROZEN if part in code)
    found = differences(from_pin(FROZEN[code]), drawn(code.replace(part, edited)).plot)
    assert message in "\n".join(found)


def test_a_pin_of_a_later_reading_is_refused():
    with pytest.raises(ValueError, match="does not know"):
        from_pin({"reading": "3, style #0, cycle of 10"})
