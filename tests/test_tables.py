"""Data frames and Stylers, cell by cell."""

import pandas as pd
import pytest

from standarderror.generator.outputs.table.frames import as_table

FRAME = pd.DataFrame(
    {
        "model": list("aabb"),
        "split": ["train", "test"] * 2,
        "acc": [9, 8, 7, 6],
        "loss": [1, 2, 3, 4],
    }
)
INDEXED = FRAME.set_index(["model", "split"])
SHAPES = {
    "plain": FRAME,
    "two-level index": INDEXED,
    "two-level columns": INDEXED.unstack(),
    "both, unnamed": INDEXED.T.dot(INDEXED).stack().to_frame().T,
    "line breaks and markup": pd.DataFrame({"a\nb": ["x\ny", "<b>\x1f&"]}),
}


def under_headings(table):
    """Each cell, with its row's headings and its column's."""
    width = table.index_columns
    columns = [tuple(filter(None, column)) for column in zip(*table.header, strict=True)]
    return [
        (row[:width], column, cell)
        for row in table.rows
        for column, cell in zip(columns[width:], row[width:], strict=True)
    ]


@pytest.mark.parametrize("shape", SHAPES)
def test_a_styler_keeps_every_cell_under_its_headings(shape):
    assert under_headings(as_table(SHAPES[shape].style)) == under_headings(as_table(SHAPES[shape]))


def test_what_a_styler_hides_is_absent():
    styler = INDEXED.style.format("{:.1f}").hide(level="model").hide(["loss"], axis="columns")
    assert under_headings(as_table(styler.hide([("a", "test")]))) == [
        (("train",), ("acc",), "9.0"),
        (("train",), ("acc",), "7.0"),
        (("test",), ("acc",), "6.0"),
    ]


def test_a_huge_styler_is_cut_to_a_whole_table():
    table = as_table(pd.DataFrame(0, range(2), range(300)).style)
    assert {len(row) for row in table.header + table.rows} == {202}


@pytest.mark.parametrize(
    ("cell", "warns"),
    [(r"$\beta_1$", True), ("$R^2$", True), ("$5 to $8", False), ("a_b $5", False)],
)
def test_tex_in_a_cell_is_not_left_as_text_in_silence(cell, warns):
    assert bool(as_table(pd.DataFrame({"term": [cell]})).caveats()) == warns
