"""From a lecture's trials to its findings."""

import os
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace

from standarderror.generator.build.varying.reach import reached_steps
from standarderror.generator.build.varying.trials import Trial
from standarderror.generator.files import Digests
from standarderror.generator.model.course import Course
from standarderror.generator.model.findings import Finding, Findings, Reach
from standarderror.generator.model.lecture import Lecture
from standarderror.generator.model.results import ClaimResult, ValueResult
from standarderror.generator.resolve.seeds.basis import basis_of, keys_of
from standarderror.generator.run.environment import GENERATOR

# Our own files that a lecture imports. They don't count as its code, even inside the course.
_OURS = GENERATOR.parent / "__init__.py", GENERATOR.parent / "study.py"


def findings_by_step(lecture: Lecture, trials: Mapping[int, Trial]) -> dict[int, Finding]:
    drawing: defaultdict[int, set[int]] = defaultdict(set)
    for trial in trials.values():
        for step, evidence in trial.evidence.items():
            drawing[step].update(evidence.drawing)
    reached, findings = reached_steps(lecture, drawing), {}
    for step, (blocks, kind, source, _) in keys_of(lecture).items():
        results = {seed: t.results[step] for seed, t in trials.items() if step in t.results}
        seen = [trials[seed].evidence[step] for seed in results]
        texts = tuple(each.text for each in results.values() if isinstance(each, ValueResult))
        failed = tuple(n for n, r in results.items() if isinstance(r, ClaimResult) and not r.holds)
        # A value may pickle differently each time, so for a value only its text counts.
        differed = len(set(texts) or {each.digest for each in seen}) > 1
        unshifted = tuple(sorted({name for each in seen for name in each.unshifted}))
        reach: Reach = "varied" if differed or failed else "unreached"
        # If some generator kept its seed, a result that never moved may come from that one alone.
        if reach == "unreached" and step in reached and not unshifted:
            reach = "steady" if len(results) > 1 else "varied"
        findings[step] = Finding(
            "value" if kind == "value" else "claim",
            *(source, blocks, len(results), reach, texts, failed, unshifted),
        )
    return findings


def all_findings(
    course: Course, lecture: Lecture, trials: Mapping[int, Trial], found: Mapping[int, Finding]
) -> Findings:
    source = lecture.source
    read = {path for t in trials.values() for kind, path in t.dependencies if kind == "file"}
    files = {
        path
        for path in read - {source.path, source.pins_path, source.seeds_path}
        if not os.path.isabs(path) and (course.root / path).is_file()
        if course.root / path not in _OURS
    }
    raised = tuple(seed for seed, trial in trials.items() if trial.failures)
    basis, digests = basis_of(course, lecture, files), Digests()
    edited = {
        path: "edited during the runs"
        for trial in trials.values()
        for (kind, path), answer in trial.dependencies.items()
        if kind == "file" and path in files and digests.of(str(course.root / path)) != answer
    }
    basis = replace(basis, files={**basis.files, **edited})
    return Findings(len(trials), basis, tuple(found.values()), raised)
