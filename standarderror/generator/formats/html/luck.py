"""A value's or claim's findings as attributes, which the panel and the stylesheet read."""

from standarderror.generator.model.findings import Luck

# A claim that held for a smaller share of the seeds stands out on the page.
MOSTLY = 0.9


def luck_attributes(style: str, luck: Luck | None) -> dict[str, str | None]:
    if luck is None:
        return {"class_": style}
    held, runs = luck.tally or (0, 0)
    return {
        "class_": style + " shaky" * (held < MOSTLY * runs),
        "data_seeds": luck.words,
        "data_held": f"{held}/{runs}" if luck.tally else None,
        "data_runs": " ".join(map(str, luck.dots)) or None,
    }
