"""The guarantees that docs/figures.md gives for runs of numbers, however long."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from standarderror.generator.outputs.figure.pin import differences, from_pin, to_pin
from standarderror.generator.outputs.figure.plot import Panel, Plot
from standarderror.generator.outputs.figure.reading.sketch import summarise

SHAPES = {
    "noise": lambda rng, n: rng.normal(size=n),
    "walk": lambda rng, n: rng.normal(size=n).cumsum(),
    "ramp": lambda rng, n: np.arange(n, dtype=float),
    "two levels": lambda rng, n: np.arange(n) % 2.0,
}
NOISES = {
    "shift": lambda rng, n: np.ones(n),
    "either way": lambda rng, n: rng.choice([-1, 1], n),
    "alternating": lambda rng, n: (-1.0) ** np.arange(n),
    "wave": lambda rng, n: np.sin(np.arange(n) * rng.random()),
    "some": lambda rng, n: 1.0 * (rng.random(n) < rng.random() ** 4),
}


def plot(values):
    return Plot({"panel 1": Panel(numbers={("line 1", "y"): summarise(values)})})


def fails(old, new):
    return bool(differences(from_pin(to_pin(plot(old))), plot(new)))


@st.composite
def series(draw, longest=100_000):
    """Values, their range, and a generator."""
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    count = round(2 * (longest / 2) ** rng.random())
    values = SHAPES[draw(st.sampled_from(list(SHAPES)))](rng, count)
    values = (values + draw(st.sampled_from([0, 1e7]))) * 10.0 ** draw(st.integers(-20, 20))
    return values, np.ptp(values), rng


noises = st.sampled_from(list(NOISES)).map(NOISES.get)


@settings(max_examples=200)
@given(series(), noises)
def test_noise_passes(case, noise):
    values, span, rng = case
    assert not fails(values, values + 0.0001 * span * noise(rng, len(values)))


@settings(max_examples=200)
@given(series(), st.booleans())
def test_any_number_of_moved_points_fails(case, only_one):
    values, span, rng = case
    many = 1 if only_one else round(len(values) ** rng.random())
    moved = values.copy()
    moved[rng.choice(len(values), many, replace=False)] += 0.005 * span * rng.choice([-1, 1], many)
    assert fails(values, moved)


@given(series(longest=450), noises)
def test_among_hundreds_a_moved_point_fails_even_under_the_most_noise(case, noise):
    values, span, rng = case
    moved = values + 0.0001 * span * noise(rng, len(values))
    index = rng.integers(len(values))
    moved[index] = values[index] + 0.005 * span
    assert fails(values, moved)


@given(series())
def test_points_that_trade_places_fail(case):
    values, _, _ = case
    traded = values.copy()
    traded[[values.argmin(), values.argmax()]] = values.max(), values.min()
    assert fails(values, traded)


def test_a_million_points_keep_the_thresholds_in_a_small_pin():
    rng = np.random.default_rng(0)
    values = rng.random(1_000_000)
    assert len(str(to_pin(plot(values)))) < 1200
    assert not fails(values, values + 0.0001 * rng.choice([-1, 1], len(values)))
    for many in (1, 2, 50, 3000):
        moved = values + 1e-7 * rng.normal(size=len(values))
        moved[rng.choice(len(values), many)] += 0.005
        assert fails(values, moved)


@given(st.lists(st.floats(-1e100, 1e100) | st.just(np.nan), min_size=1, max_size=80))
def test_any_numbers_match_their_own_pin(values):
    assert not fails(np.array(values), np.array(values))


def test_the_sketch_is_the_one_that_committed_pins_hold():
    committed = (
        "40 values from 0 to 6, mean 2.875, sketch 1e-4 /4+yAEk+/93S//seACvy/6z+/7HgAB1M/88sAJJ8"
        "AE4gAE4gAE4g/1n8AHBO/7bC/93S//se/9QOAFMCAHoS/4+y/7bCACIu//seAHBO/7bCACIuAATi/9QOAFMC/4XuAArl"
        "ADbl/2i8/3Hc/3TP/4IL/8QgAAdG//tvACsH/7zwAFll/5jh/8z//+EP//0t/9c//89aAGa+/5C7/9e4ABxUAALb"
        "/9R8/9Cj/5wdADre/9tD/9+j//0//5U6/7hs"
    )
    old = from_pin({"panel 1": {"line 1: y": committed}})
    assert differences(old, plot(np.arange(40.0) % 7)) == ()


@pytest.mark.parametrize(
    "text",
    [
        7,
        "1 two",
        "1 inf",
        "log -1",
        "same as nothing",
        "40 values from 0 to 1, mean nan",
        "40 values from 0 to 1, mean 0.5, sketch 1e-5 AAAA",
        "40 values from 0 to 1, mean 0.5, sketch 1e-5 <<<<",
    ],
)
def test_a_damaged_pin_is_refused(text):
    with pytest.raises(ValueError):
        from_pin({"panel 1": {"line 1: y": text}})
