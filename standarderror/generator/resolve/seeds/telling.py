"""What a reader is told of a finding."""

from collections import Counter

from standarderror.generator.model import words
from standarderror.generator.model.findings import Finding, Luck
from standarderror.generator.resolve.seeds.spread import brief, spread_of

MOST_OTHERS, LONGEST_OTHER = 3, 40


def luck_of(finding: Finding, pinned: str, all_runs: int) -> Luck:
    """`pinned` is the text that the page shows for a value."""
    runs, tally, dots = finding.runs, None, tuple[int, ...]()
    spread = spread_of(pinned, finding.texts)
    if not runs:
        told = []
    elif is_unreached(finding, pinned):
        told = [words.NO_SEED_REACHED]
    elif finding.kind == "claim":
        tally = (finding.held, runs) if finding.failed else None
        told = [words.CLAIM_HELD.format(held=finding.held, runs=runs)]
        told += [words.SAME_VALUES_EACH_TIME] * (finding.reach == "steady")
    elif set(finding.texts) == {pinned}:
        told = [words.VALUE_STAYED.format(runs=runs)]
    elif spread and spread.low != spread.high:
        dots = spread.dots()
        figures = {"low": spread.low, "high": spread.high, "deviation": brief(spread.deviation)}
        told = [words.VALUE_RANGED.format(runs=len(spread.values), **figures)]
        told += [words.VALUE_IS_OUTLIER] * spread.is_outlier
        if no_number := runs - len(spread.values):
            told.append(words.NO_NUMBER.format(runs=no_number))
    else:
        same, others = finding.texts.count(pinned), other_texts(finding, pinned)
        told = [words.VALUE_DIFFERED.format(same=same, runs=runs, others=others)]
    if runs < all_runs:
        told.append(words.RUNS_RAISED.format(raised=all_runs - runs, runs=all_runs))
    if finding.unshifted:
        told.append(words.NOT_SHIFTED.format(packages=", ".join(finding.unshifted)))
    return Luck(" ".join(told), tally, dots)


def is_unreached(finding: Finding, pinned: str) -> bool:
    """A result that is not the page's own was reached, whatever else is known of it."""
    return finding.reach == "unreached" and not finding.failed and set(finding.texts) <= {pinned}


def other_texts(finding: Finding, pinned: str) -> str:
    """The commonest texts other than the page's."""
    others = Counter(" ".join(text.split()) for text in finding.texts if text != pinned)
    shown = [
        text if len(text) <= LONGEST_OTHER else text[:LONGEST_OTHER] + "\u2026"
        for text, _ in others.most_common(MOST_OTHERS)
    ]
    return "; ".join(shown + ["\u2026"] * (len(others) > MOST_OTHERS))
