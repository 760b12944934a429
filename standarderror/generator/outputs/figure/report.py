"""Says how a figure differs from its pin, one line for each thing that changed."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from standarderror.generator.outputs.figure.looks import LookComparison
from standarderror.generator.outputs.figure.plot import DEFAULT, Key, Look, Looks, Panel, Plot
from standarderror.generator.outputs.figure.tolerance import just_holds_data, moved


def report(old: Plot, new: Plot) -> tuple[str, ...]:
    data: list[str] = []
    looks: list[str] = []
    changed: set[str] = set()
    for name in {**old.panels, **new.panels}:
        was, now = old.panels.get(name, Panel()), new.panels.get(name, Panel())
        title = was.words.get("title")
        heading = f'{name} "{title}"' if title and title == now.words.get("title") else name
        data += [f"{heading}, {line}" for line in (*_words(was, now), *_series(was, now))]
        for (series, look), how in _looks(old, new, was, now):
            looks.append(f"{heading}, {_labelled(series, was)}: {look} {how}")
            changed.add("colours" if is_colour(look) else "looks of the marks")
    if looks and not data:
        data = [f"the data is the same, the {' and the '.join(sorted(changed))} changed"]
    return tuple(line.replace("\n", r"\n") for line in (*data, *looks))


def is_colour(look: str) -> bool:
    return look.endswith(("colour", "colour map", "opacity"))


def _labelled(series: str, panel: Panel) -> str:
    label = panel.words.get(f"{series} label")
    return f'{series} "{label}"' if label else series


def _words(old: Panel, new: Panel) -> Iterator[str]:
    for name in {**old.words, **new.words}:
        was, now = old.words.get(name), new.words.get(name)
        if was is None:
            yield f'{name}: new, "{now}"'
        elif now is None:
            yield f'{name}: gone, was "{was}"'
        elif was != now:
            yield f'{name}: was "{was}", now "{now}"'


def _series(old: Panel, new: Panel) -> Iterator[str]:
    changes = defaultdict(list)
    for (series, channel), how in moved(old.numbers, new.numbers, new.dates).items():
        changes[series].append(f"in {channel}, {how}")
    for these, those, how in (
        (old.numbers, new.numbers, "gone"),
        (new.numbers, old.numbers, "new"),
    ):
        for key in these:
            if key not in those and not just_holds_data(these, key):
                changes[key[0]].append(f"{key[1]} is {how}")
    had, has = _plotted(old), _plotted(new)
    for series, parts in changes.items():
        what = "new" if series not in had else "gone" if series not in has else "; ".join(parts)
        yield f"{_labelled(series, old)}: {what}"


def _plotted(panel: Panel) -> set[str]:
    return {series for series, _ in panel.numbers}


def _looks(old: Plot, new: Plot, was: Panel, now: Panel) -> Iterator[tuple[Key, str]]:
    if not (old.style and new.style):
        return
    turns = sum(looks.count for (_, look), looks in now.looks.items() if look == "colour")
    comparison = LookComparison(old.style, new.style, turns)
    reported = _plotted(was) ^ _plotted(now)  # as new or gone
    for key in {**was.looks, **now.looks}:
        if key[0] not in reported:
            before = was.looks.get(key) or _unlisted(key, new.panels)
            after = now.looks.get(key) or _unlisted(key, old.panels)
            if how := comparison.change(before, after):
                yield key, how


def _unlisted(key: Key, other: Mapping[str, Panel]) -> Looks:
    """The look of marks for which a pin lists none.

    A colour is then the default. Any other look was shared by all marks of the kind, and is taken
    to be the commonest in the `other` figure, so that the report names the odd ones out.
    """
    series, look = key
    counts: Counter[Look] = Counter()
    for panel in () if look.endswith("colour") else other.values():
        for (name, its_look), looks in panel.looks.items():
            if its_look == look and _kind(name) == _kind(series):
                for count, each in looks.runs:
                    counts[each] += count
    return Looks(((1, counts.most_common(1)[0][0] if len(counts) > 1 else Look(DEFAULT)),))


def _kind(series: str) -> str:
    return series.rstrip("0123456789")
