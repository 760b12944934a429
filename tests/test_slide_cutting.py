"""Splitting loses nothing and keeps the order, whatever is nested in what."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st

from standarderror.generator.formats.slides.measure import ROOM, height
from standarderror.generator.formats.slides.splitting import paginate
from standarderror.generator.formats.slides.tables import split_columns, split_rows
from standarderror.generator.markdown.reader import read_fragment
from standarderror.generator.model.inlines import plain_text
from standarderror.generator.model.nodes import Cell, Grid, Listing, Words
from standarderror.generator.model.tree import walk

COUNTS = st.integers(1, 30)
LEAVES = st.one_of(
    COUNTS.map(lambda n: "Here is one more sentence with WORD in it. " * n),
    COUNTS.map(lambda n: "1. WORD\n" * n),
    COUNTS.map(lambda n: "```\n" + "WORD\n" * n + "```"),
    COUNTS.map(lambda n: "| a | b |\n|---|---|\n" + "| x | WORD |\n" * n),
)
SEVERAL = st.lists(LEAVES, min_size=1, max_size=3).map("\n\n---\n\n".join)
TEXTS = SEVERAL | SEVERAL.map(lambda text: re.sub("(?m)^", "> ", text))


@settings(max_examples=40)
@given(TEXTS)
def test_every_word_is_on_one_slide_in_order(text):
    count = text.count("WORD")
    numbers = iter(range(count))
    pages = paginate(read_fragment(re.sub("WORD", lambda _: f"w{next(numbers)}", text), 1))
    texts = (getattr(n, "text", None) or n.code for n in walk(tuple(pages), Words, Listing))
    assert re.findall(r"w(\d+)", " ".join(texts)) == list(map(str, range(count)))
    assert all(0 < height(page) <= ROOM + 1 for page in pages)


def cell(text="", **spans):
    return Cell(1, (Words(1, text),), **spans)


def test_a_cell_that_spans_a_cut_is_repeated():
    first = (cell("group", down=30), cell("x"))
    parts = split_rows(Grid(1, (), (first, *[(cell(across=0), cell("x"))] * 29)), ROOM)
    assert len(parts) > 1
    for part in parts:
        assert (plain_text(part.body[0][0].content), part.body[0][0].down) == (
            "group",
            len(part.body),
        )

    head = (cell("key"), cell("all", across=20), *[cell(across=0)] * 19)
    parts = split_columns(Grid(1, (head,), ((cell("k"), *[cell("123456")] * 20),)))
    assert sum(len(part.body[0]) - 1 for part in parts) == 20 and len(parts) > 1
    for part in parts:
        assert part.head[0][1] == cell("all", across=len(part.body[0]) - 1)
