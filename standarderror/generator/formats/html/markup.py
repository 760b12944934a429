"""Small pieces of HTML."""

from html import escape


def attributes(**values: object) -> str:
    """`data_x=1` gives ` data-x="1"`. True gives a bare name; None and False give nothing."""
    return "".join(
        " "
        + name.strip("_").replace("_", "-")
        + ("" if value is True else f'="{escape(str(value))}"')
        for name, value in values.items()
        if value is not None and value is not False
    )


def element(tag: str, html: str, /, **values: object) -> str:
    return f"<{tag}{attributes(**values)}>{html}</{tag}>"


def text(words: str) -> str:
    return escape(words, quote=False)
