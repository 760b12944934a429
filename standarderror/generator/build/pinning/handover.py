"""Handing the pin files of renamed lectures over to them, before `pin` compares anything."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, field

from standarderror.generator.build.pinning.renames import find_renames, pins_wanted
from standarderror.generator.build.stages import Stages
from standarderror.generator.course.names import PINS_ENDING, SEEDS_ENDING
from standarderror.generator.files import write_whole
from standarderror.generator.model.course import Source
from standarderror.generator.model.problems import Problem
from standarderror.generator.model.results import Run

_WHOSE = "Rename the right one to {}. Delete any whose lecture is gone. Then run:"


@dataclass
class Handover:
    """The result of a handover: what was `done`, lectures `in_doubt`, and the `orphans` left.

    An orphan that may be some lecture's is `kept`, and must not be removed.
    """

    orphans: set[str]
    done: list[Problem] = field(default_factory=list)
    in_doubt: list[Problem] = field(default_factory=list)
    kept: set[str] = field(default_factory=set)


def hand_over(
    stages: Stages, changed: Mapping[Source, Run], settled: Container[Source]
) -> Handover:
    """`changed` are the runs that differ from their pins, and `settled` lectures match theirs.

    No pin is lost: a file is replaced or removed only once another lecture has its content.
    """
    root, result = stages.course.root, Handover(set(stages.course.orphans))
    owned = (source.pins_path for source in changed)
    read = {path: stages.read(path) for path in (*result.orphans, *owned)}
    files = {path: content for path, content in read.items() if content is not None}
    unpinned = [
        stages.parse(source)
        for source in (stages.course.sources if result.orphans else changed if files else ())
        if source not in settled and not (root / source.pins_path).exists()
    ]
    if not (unpinned or result.orphans):
        return result
    lectures = {each.source: each for each in (*map(stages.parse, changed), *unpinned)}
    wanted = {source: pins_wanted(each, changed.get(source)) for source, each in lectures.items()}
    renames = find_renames(files, wanted)

    def give(source: Source, old: str, message: str) -> None:
        write_whole(root / source.pins_path, files[old], durable=True)
        result.done.append(Problem(source.pins_path, 1, message))

    moves, free = dict(renames.moves), {each.source.pins_path for each in unpinned}
    while source := next((each for each in moves if each.pins_path in free), None):
        give(source, old := moves.pop(source), f"taken over from {old}")
        free.add(old)
        if old in result.orphans:
            result.orphans.remove(old)
            (root / old).unlink()
            findings = root / (old.removesuffix(PINS_ENDING) + SEEDS_ENDING)
            if findings.is_file():
                findings.replace(root / source.seeds_path)
    if not result.orphans:
        return result

    doubts = {each: paths for each, paths in renames.doubts.items() if result.orphans & {*paths}}
    doubts |= {source: [path] for source, path in moves.items()}
    # A lecture that was renamed and rewritten shares nothing with its pins.
    rest = [
        each.source
        for each in unpinned
        if wanted[each.source] and each.source not in renames.moves
        if each.source in changed or not each.front.draft
    ]
    if len(result.orphans) == len(rest) == 1 and rest[0] in changed and not doubts:
        (old,) = result.orphans
        give(rest[0], old, f"copied from {old}, in case this is that lecture under a new name")
    else:
        doubts = {source: sorted(result.orphans) for source in rest} | doubts
    for source, paths in doubts.items():
        result.kept.update(paths)
        if source in changed:
            message = f"cannot tell whether this lecture's pins are in {' or '.join(paths[:5])}"
            advice = _WHOSE.format(source.pins_path)
            result.in_doubt.append(Problem(source.path, 1, message, advice, command=("pin",)))
    return result
