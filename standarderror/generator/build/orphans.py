"""Handing the pin files of renamed lectures over to them, before `pin` compares anything."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from standarderror.generator.build.renames import find_renames, pins_wanted
from standarderror.generator.build.stages import Stages
from standarderror.generator.files import write_whole
from standarderror.generator.model.course import Source
from standarderror.generator.model.problems import Problem
from standarderror.generator.model.results import Run

_WHOSE = "Rename the right one to {}. Delete any whose lecture is gone. Then run:"


@dataclass
class Handover:
    """What was `done`, which lectures are `in_doubt`, and the `orphans` that remain.

    An orphan that may be some lecture's is `kept`, and must not be removed.
    """

    orphans: set[str]
    done: list[Problem] = field(default_factory=list)
    in_doubt: list[Problem] = field(default_factory=list)
    kept: set[str] = field(default_factory=set)


def hand_over(stages: Stages, runs: Mapping[Source, Run]) -> Handover:
    """`runs` are those of the lectures being pinned. No pin file is overwritten or removed."""
    course, result = stages.course, Handover(set(stages.course.orphans))
    if not course.orphans:
        return result
    paths = (*course.orphans, *(source.pins_path for source in course.sources))
    files = {path: content for path in paths if (content := stages.read(path)) is not None}
    wanted = {each: pins_wanted(stages.parse(each), runs.get(each)) for each in course.sources}
    renames = find_renames(files, wanted)

    moves = dict(renames.moves)
    while source := next((each for each in moves if each.pins_path not in files), None):
        old = moves.pop(source)
        (course.root / old).rename(course.root / source.pins_path)
        files[source.pins_path] = files.pop(old)
        result.orphans.discard(old)
        result.done.append(Problem(source.pins_path, 1, f"moved here from {old}"))

    doubts = renames.doubts | {source: [path] for source, path in moves.items()}
    doubts = {each: found for each, found in doubts.items() if result.orphans.intersection(found)}
    # A lecture that was renamed and rewritten shares nothing with its pins.
    unpinned = [each for each in runs if wanted[each] and each.pins_path not in files]
    rivals = [each for each in wanted if wanted[each] and each.pins_path not in files]
    rivals = [each for each in rivals if each in runs or not stages.parse(each).front.draft]
    if len(result.orphans) == len(rivals) == len(unpinned) == 1 and not doubts:
        (old,), (source,) = result.orphans, unpinned
        write_whole(course.root / source.pins_path, files[old], durable=True)
        message = f"copied from {old}, in case this is that lecture under a new name"
        result.done.append(Problem(source.pins_path, 1, message))
    elif result.orphans:
        doubts = {each: sorted(result.orphans) for each in unpinned} | doubts
    for source, found in doubts.items():
        result.kept.update(found)
        if source in runs:
            message = f"cannot tell whether this lecture's pins are in {' or '.join(found[:5])}"
            advice = _WHOSE.format(source.pins_path)
            result.in_doubt.append(Problem(source.path, 1, message, advice, command=("pin",)))
    return result
