"""Numbers typed into the prose: when they go stale, and when they have no source."""

import re

import pytest
from conftest import TemporaryCourse
from test_drift import block

from standarderror.generator.pins.typed_numbers.notation import readings_in

PINS = "lectures/a.pins.toml"
BEFORE = "0.536, 2.71828, -0.0273, 2, 42, 2019, 12345.6, 3.14, 0.9041, '17.5%', 0.8"
AFTER = "0.612, 2.73, -0.05, 3, 57, 2020, 14000.1, 3.5, 0.9043, '19.5%', 0.8"
# sentence: (stale once BEFORE has become AFTER, without a source in BEFORE)
TYPED = {
    "It was 0.536.": (True, False),
    "It was about 0.54, or so.": (True, False),
    "It was **53.6%** of rows.": (True, False),
    "It was 54 percent.": (True, False),
    "It was (.54).": (True, False),
    "A share of 0.175.": (True, False),
    "From 0.8\u20130.54.": (True, False),
    "It says 2.72.": (True, False),
    "It says $e = 2.72$.": (True, False),
    "The fit is $y = 0.54x$.": (True, False),
    "It is $5.36 \\times 10^{-1}$.": (True, False),
    "It is 5.36 \xd7 10⁻¹.": (True, False),
    "It is $2.72 \\cdot 10^5$.": (False, False),
    "There are $12{,}346$.": (True, False),
    "There are $12\\,346$.": (True, False),
    "There are 12\u202f346.": (True, False),
    "\u7cbe\u5ea6\u306f53.6\uff05\u3067\u3059": (True, False),
    "It says `2.72`.": (True, False),
    "It fell by 0.027.": (True, False),
    "It moved \u22120.027.": (True, False),
    "There are 42 rows.": (True, False),
    "There are 12,346 rows.": (True, False),
    "## A score of 0.54": (True, False),
    "## 0.54 is low": (True, False),
    "It was [`0.54`]{.literal} or [$0.54$]{.literal}.": (False, False),
    "See sections 2.7 and 3.1.": (False, False),
    "It was [0.54]{.literal}.": (False, False),
    "It is still 0.90, and 80%.": (False, False),
    "Above 0.5 we say yes.": (False, False),
    "There are 2 kinds, since 2019, and 77 more.": (False, False),
    "## 2.7 Results": (False, False),
    "See Section 2.7, Figure 3.1 and Python 3.14.": (False, False),
    "Release 2.7.1 of GPT-3.1, under CC BY 4.0.": (False, False),
    "See <https://example.org/2.72> and arXiv:2001.08361.": (False, False),
    "Take `C=2.72` and $\\sin(2.7x) + 6.25$.": (False, False),
    "It is not 0.53.": (False, True),
    "It is not -0.536.": (False, True),
    "It is not 0.5364.": (False, True),
    "Nor 66%.": (False, True),
    "Nor 0.54%.": (False, True),
}


@pytest.fixture(scope="module")
def flagged(tmp_path_factory):
    """The sentences that go stale, and those that strict-numbers refuses."""
    course = TemporaryCourse(tmp_path_factory.mktemp("typed"))
    lecture = course.lecture("\n\n".join([*TYPED, block(f"print({BEFORE})")]))
    lines = lecture.read_text(encoding="utf-8").split("\n")

    def sentences(output):
        return {lines[int(line) - 1] for line in re.findall(r"md:(\d+): the typed number", output)}

    course.publish()
    pins = course.read(PINS)
    settings = course.write("pyproject.toml", "[tool.standarderror]\nstrict-numbers = true")
    sourceless = sentences(course.fails("build"))
    settings.unlink()
    course.edit("lectures/a.md", BEFORE, AFTER)
    stale = sentences(course.fails("pin"))
    assert course.read(PINS) == pins
    return stale, sourceless


@pytest.mark.parametrize("sentence", TYPED)
def test_typed_numbers(flagged, sentence):
    assert tuple(sentence in found for found in flagged) == TYPED[sentence]


def test_a_chance_match_in_a_long_output_hides_no_stale_number(course):
    row = "print(0.11, 0.22, 0.33, 0.44, 0.541, 0.66, {})"
    lectures = {
        "beside": block("print(0.536)") + block(row.format(0.77)),
        "within": block(row.format(0.536)),
        "both-move": block("print(0.536)")
        + block(row.format("0.536 + 0.004").replace("0.536 +", "0.5361 +")),
        "accounted-for": block(row.format(0.536)) + block("print('n', 0.538)"),
        "another-cell-fits": block(moving := "print(0.11, 0.22, 0.33, 0.44, 0.536, 0.66, 0.4001)"),
        "retyped": block(moving),
        "still-fits": block("print(0.11, 0.22, 0.33, 0.44, 0.536, 0.66, 0.5361)"),
    }
    for slug, text in lectures.items():
        course.lecture(f"It reaches {40 if slug == 'retyped' else 54}%.\n\n" + text, slug)
    course.passes("pin")
    for slug, text in lectures.items():
        edited = text.replace("0.5361", "0.535").replace("0.536", "0.912").replace("0.4001", "0.54")
        course.lecture("It reaches 54%.\n\n" + edited, slug)
    said = dict(re.findall(r"(?m)^lectures/(\S+).md:1: (.*54%.*)", course.fails("pin")))
    assert said == {
        "beside": "the typed number 54% has gone stale",
        "within": "the typed number 54% has gone stale",
        "both-move": "the typed number 54% has gone stale",
        "another-cell-fits": "the typed number 54% has gone stale",
        "retyped": "warning: the typed number 54% may have gone stale",
        "still-fits": "warning: the typed number 54% may have gone stale",
    }


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("de", "Es sind 0,927, also 12,3 %.", [["0.927"], ["12.3"]]),
        ("de", "1.234,5 und -0,5 und 0.25", [["1234.5"], ["-0.5"], ["0.25"]]),
        ("de", "12.345 Zeilen", [["12345", "12.345"]]),
        ("de", "p = 0{,}05", [["0.05"]]),
        ("de", "1,2,3", [["1"], ["2"], ["3"]]),
        ("de-CH", "12'345.5", [["12345.5"]]),
        ("fr", "12 345,6 et 12\u202f345", [["12345.6"], ["12345"]]),
        ("pt-BR", "1,5e-3", [["0.0015"]]),
        ("es-MX", "12,345.5", [["12345.5"]]),
        ("de-XX", "0,5", [["0.5"]]),
        ("qaa", "12,345", [["12345"]]),
        ("en", "12,345 and 0,5", [["12345"], ["0"], ["5"]]),
        ("ar", "\u0660\u066b\u0665\u0664", [["0.54"]]),
        ("ja", "\uff10\uff0e\uff15\uff14", [["0.54"]]),
    ],
)
def test_numbers_are_read_as_the_language_writes_them(language, text, expected):
    found = list(readings_in(text, language))
    assert [[str(number.value) for number in readings] for readings in found] == expected
    assert all(text[first.start : first.end] == first.text for first, *_ in found)


def test_a_decimal_comma_goes_stale_and_needs_a_source(course):
    course.write("pyproject.toml", '[tool.standarderror]\nlanguage = "de"\nstrict-numbers = true')
    course.lecture(block("print(0.927)") + "Es sind 0,927.\n\nAlso 92,7 Prozent von 1.000.\n")
    course.passes("pin")
    course.edit("lectures/a.md", "0.927", "0.915")
    course.edit("lectures/a.md", "Also", "Nicht 12,3 %, also")
    output = course.fails("pin")
    assert re.findall("the typed number (.*)", output) == [
        "0,927 has gone stale",
        "12,3 % matches none of this lecture's results",
        "92,7 Prozent has gone stale",
    ]
