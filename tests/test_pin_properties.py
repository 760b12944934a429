"""The comparison, the pin file and the matching, on more inputs than a course could hold."""

import re
import tomllib
from collections import Counter
from dataclasses import replace
from decimal import Decimal

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from standarderror.generator.markdown.reader import read_lecture
from standarderror.generator.model.course import Settings, Source
from standarderror.generator.model.lecture import (
    Block,
    Options,
    Passage,
    Piece,
    Value,
)
from standarderror.generator.model.output import Tolerance
from standarderror.generator.model.results import BlockResult, Run, ValueResult
from standarderror.generator.outputs.file.kind import WrittenFile
from standarderror.generator.outputs.table.kind import Table
from standarderror.generator.outputs.text.compare import same_text
from standarderror.generator.outputs.text.kind import Text
from standarderror.generator.pins.accept import accept
from standarderror.generator.pins.file.reading import Unusable, read_pins
from standarderror.generator.pins.file.writing import write_pins
from standarderror.generator.pins.matching.candidates import outputs_of
from standarderror.generator.pins.pin import Pin, PinFile
from standarderror.generator.pins.verdict import judge

EMPTY = read_lecture(Source("lectures/a.md", "a"), b"Words.", Settings())
EXACT = Tolerance()
LOOSE = Tolerance(rtol=Decimal("0.001"))

AWKWARD = ["\n", "\r", '"""', "'''", "\\", "=======", "<<<<<<< x", "format = 2", "[[block]]", " "]
texts = st.lists(st.sampled_from(AWKWARD) | st.text(max_size=4), max_size=6).map("".join)
printed = st.text("0123456789.,-+e%[] \nx", max_size=20)
rows = st.lists(st.lists(texts, max_size=3).map(tuple), max_size=2).map(tuple)
outputs = st.builds(Text, st.sampled_from(["stdout", "stderr", "repr", "error"]), texts)
outputs |= st.builds(Table, rows, rows, st.integers(0, 2), texts)


@pytest.mark.parametrize(
    ("old", "new", "exactly", "loosely"),
    [
        ("0.000", "-0.000", True, True),
        ("+0.0%", "-0.0%", True, True),
        ("x=0.0e+00", "x=-0.0e+00", True, True),
        ("(1.5+0j)", "(1.5-0j)", True, True),
        ("[0. 1.]", "[-0.  1.]", True, True),
        ("[0.e+00 1.e-09]", "[-0.e+00  1.e-09]", True, True),
        ("     a\n0  0.0", "     a\n0 -0.0", True, True),
        ("a \r\nb\t\n", "a\nb", True, True),
        ("nan inf", "nan inf", True, True),
        ("0.12999", "0.13001", False, True),
        ("0.13", "0.13001", False, True),
        ("[0.13 0.2 ]", "[0.13001 0.2    ]", False, True),
        ("[1. 2.]", "[1.     2.0001]", False, True),
        ("12.999%", "13.001%", False, True),
        ("999,999.9", "1,000,000.1", False, True),
        ("1e-05", "1.0001e-05", False, True),
        ("1.0", "1.00", False, True),
        ("0.0", "-0.00", False, True),
        ("0.130", "0.131", False, False),
        ("0.001", "-0.001", False, False),
        ("0.0", "1e-300", False, False),
        ("13%", "13", False, False),
        ("nan", "0.0", False, False),
        ("inf", "-inf", False, False),
        ("1e308", "inf", False, False),
        ("a b", "a  b", False, False),
        ("a", " a", False, False),
        ("a\nb", "a\n\nb", False, False),
        ("run-0", "run0", False, False),
        ("x10000", "x10001", False, False),
        ("1 0.0\n2", "1\n-0.0 2", False, False),
        ("0.0 yes", "-0.0 no", False, False),
        ("1" * 500, "1" * 499 + "2", False, False),
    ],
)
def test_comparison(old, new, exactly, loosely):
    assert same_text(old, new, EXACT) == same_text(new, old, EXACT) == exactly
    assert same_text(old, new, LOOSE) == loosely


@given(printed, st.data())
def test_any_changed_digit_is_drift(text, data):
    text += " 5"
    at = data.draw(st.sampled_from([at for at, sign in enumerate(text) if sign.isdigit()]))
    digit = data.draw(st.sampled_from("0123456789".replace(text[at], "")))
    assert not same_text(text, text[:at] + digit + text[at + 1 :], EXACT)


@given(printed)
def test_line_ends_and_trailing_spaces_are_no_drift(text):
    assert same_text(text, text.replace("\n", "  \r\n") + " \n", EXACT)


@given(st.lists(st.sampled_from([0.0, 1.0, 0.25, 12.5]), min_size=1, max_size=60), st.booleans())
def test_negative_zeros_in_an_array_are_no_drift(values, matrix):
    array = np.array([values, values] if matrix else values)
    negated = np.where(array == 0, -0.0, array)
    assert same_text(str(array), str(negated), EXACT)
    assert same_text(repr(array), repr(negated), EXACT)


@given(st.integers(1000, 10**9), st.integers(-2000, 2000))
def test_the_tolerance_is_the_documented_one(old, change):
    tolerance = Tolerance(Decimal("0.000001"), Decimal(3))
    within = abs(change) * 10**6 <= 3 * 10**6 + old
    assert same_text(f"n = {old:,}.", f"n = {old + change:,}.", tolerance) == within


@pytest.mark.parametrize(
    ("text", "pinned"),
    [
        ("<a.B object at 0x7f3a2c1d9e50>", "<a.B object>"),
        ("[<function f at 0x7f3a>, <function <lambda> at 0x7f3b>]", None),
        ("<weakref at 0x7f3a; to 'A' at 0x7f3b>", "<weakref; to 'A'>"),
        ("Generator(PCG64) at 0x7F3A2C1D9E50", "Generator(PCG64)"),
        ("the stack starts at 0x7fff0000", "the stack starts at 0x7fff0000"),
        ("<b> starts at 0x10, as n < 3", "<b> starts at 0x10, as n < 3"),
    ],
)
def test_only_a_repr_loses_its_address(text, pinned):
    (output,) = outputs_of(ValueResult(text))
    assert output.text == (pinned or "[<function f>, <function <lambda>>]")


@given(st.lists(outputs, min_size=1, max_size=3), texts, texts, st.booleans())
def test_any_text_survives_the_round_trip(items, key, text, windows):
    value = Pin("value", key, (Text("repr", text),), clock=(text,))
    pins = (Pin("block", key, tuple(items)), value, value, Pin("file", key, (WrittenFile(text),)))
    file = PinFile(pins, {key: text})
    content = write_pins(file)
    assert tomllib.loads(content.decode())["format"] == 2
    saved = b"\xef\xbb\xbf" + content.replace(b"\n", b"\r\n") if windows else content
    assert read_pins(saved) == file


@given(st.data())
def test_a_mangled_pin_file_never_crashes_and_pin_mends_it(data):
    lecture, run = made([("block", "a", "1"), ("value", "x", "2"), ("value", "x", "2")])
    lines = pinned(lecture, run).split(b"\n")
    wrong = [b"", b"block = 1", b"output = [1]", b"uses = 0", b"text = 2", b"[value]", b"\xff"]
    wrong += [b"figure = { a = 1 }", b"rows = [[1]]", b"=======", b"format = true", b"a = [" * 999]
    for _ in range(data.draw(st.integers(1, 3))):
        lines[data.draw(st.integers(0, len(lines) - 1))] = data.draw(st.sampled_from(wrong))
    content = b"\n".join(lines)
    read = read_pins(content)
    if isinstance(read, Unusable):
        assert 1 <= read.line <= len(lines)
        assert problems(lecture, run, content)
    assert not problems(lecture, run, pinned(lecture, run, content))


def made(results, in_sentences=False):
    """A lecture and its run, from a (kind, code, text) for each step."""
    steps = tuple(
        Block(line, code, line, Options()) if kind == "block" else Value(line, code, code)
        for line, (kind, code, _) in enumerate(results, 1)
    )
    passages = tuple(
        Passage("paragraph", (Piece("value", step + 1, step=step),))
        for step, (kind, _, _) in enumerate(results)
        if kind == "value" and in_sentences
    )
    lecture = replace(EMPTY, steps=steps, passages=passages)
    run = {
        step: BlockResult((Text("stdout", text),)) if kind == "block" else ValueResult(text)
        for step, (kind, _, text) in enumerate(results)
    }
    return lecture, Run(run, complete=True, versions={"python": "3"})


def pinned(lecture, run, pins=None, only_new=False):
    return accept(lecture, run, pins, Settings(), only_new=only_new).content


def problems(lecture, run, pins):
    return judge(lecture, run, pins, Settings()).problems


steps = st.tuples(
    st.sampled_from(["block", "value"]),
    st.sampled_from(["a", "b", "f(1)", "f(2)"]),
    st.sampled_from(["1", "2", "three"]),
)
lectures = st.lists(steps, max_size=7)


@given(st.lists(lectures, min_size=2, max_size=4))
def test_after_any_edits_pin_settles_in_one_go(history):
    pins = None
    for results in history:
        lecture, run = made(results)
        pins = pinned(lecture, run, pins)
        assert not problems(lecture, run, pins)
        assert pinned(lecture, run, pins) == pins
        assert (pins is None) == (not results)


@given(lectures, lectures)
def test_only_the_same_results_pass(before, after):
    def shown(results):
        return sorted((kind, text) for kind, _, text in results)

    if shown(before) != shown(after):
        assert problems(*made(after), pinned(*made(before)))


@given(lectures, lectures)
def test_pin_new_keeps_every_pinned_result(before, after):
    def shown(pins):
        return Counter(pin.outputs for pin in read_pins(pins).pins) if pins else Counter()

    pins = pinned(*made(before))
    assert shown(pinned(*made(after), pins, only_new=True)) >= shown(pins)


@given(lectures, steps, st.integers(0, 7))
def test_an_insertion_is_one_new_result_unless_it_could_be_a_changed_one(results, step, at):
    pins = pinned(*made(results))
    lecture, run = made([*results[:at], step, *results[at:]])
    found = problems(lecture, run, pins)
    after_pin_new = problems(lecture, run, pinned(lecture, run, pins, only_new=True))
    if any(other[:2] == step[:2] and other != step for other in results):
        assert after_pin_new
    else:
        assert [problem.message.endswith("is new") for problem in found] == [True]
        assert not after_pin_new


@given(
    st.sampled_from(["block", "value"]),
    st.permutations(["1", "2", "3", "4"]),
    st.lists(st.booleans(), min_size=4, max_size=4),
    st.booleans(),
)
def test_no_rename_hides_a_trade(kind, texts, renamed, has_surroundings):
    pins = pinned(
        *made([(kind, name, text) for name, text in zip("abcd", "1234", strict=True)], True)
    )
    if not has_surroundings:
        pins = re.sub(rb"near = .*\n", b"", pins)
    names = [name * (1 + flag) for name, flag in zip("abcd", renamed, strict=True)]
    lecture, run = made([(kind, name, text) for name, text in zip(names, texts, strict=True)], True)
    is_safe = texts == list("1234") and (has_surroundings or sum(renamed) < 2)
    assert bool(problems(lecture, run, pins)) != is_safe
    assert bool(problems(lecture, run, pinned(lecture, run, pins, only_new=True))) != is_safe


@given(st.lists(steps, max_size=7, unique_by=lambda step: step[:2]), st.randoms())
def test_moves_need_no_pinning(results, random):
    pins = pinned(*made(results))
    lecture, run = made(random.sample(results, len(results)))
    assert not problems(lecture, run, pins)
    assert pinned(lecture, run, pins) == pins


@pytest.mark.parametrize("kind", ["block", "value"])
def test_matching_makes_a_bounded_number_of_comparisons_for_each_result(kind, monkeypatch):
    count = 600
    pins = pinned(*made([(kind, f"old{n}", str(n)) for n in range(count)]))
    calls = []
    monkeypatch.setattr(Text, "matches", lambda *arguments: calls.append(arguments))
    problems(*made([(kind, f"new{n}", str(n + count)) for n in range(count + 1)]), pins)
    assert len(calls) <= 5 * count
