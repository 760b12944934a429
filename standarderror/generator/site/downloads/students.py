"""The lecture as a student works through it: with no solutions, whether or not they are due."""

from standarderror.generator.model import words
from standarderror.generator.model.lecture import Block, Lecture
from standarderror.generator.model.nodes import Blocks, Document, PythonBlock, Remark
from standarderror.generator.model.solutions import steps_in_solutions, without_solutions
from standarderror.generator.model.tree import rewrite
from standarderror.generator.resolve.context import Context
from standarderror.generator.resolve.python_names import names_set
from standarderror.generator.site.downloads.name_order import names_in_order

_ADVICE = "Set it outside the solution, or tell students in the exercise to use that name."


def for_students(document: Document, lecture: Lecture) -> Document:
    if not (steps := steps_in_solutions(lecture)):
        return without_solutions(document)
    # A hidden block may stand outside its solution by now.
    return rewrite(
        without_solutions(document), lambda node: () if node.step in steps else node, PythonBlock
    )


def note_what_is_needed(document: Document, context: Context) -> Document:
    """Tell the author, and the student, of code that fails until an exercise has been done."""
    needs = _needs(context.lecture)
    for step in needs.values():
        for name, line in step.items():
            message = f"this needs `{name}`, which only a solution sets, so it fails in the "
            context.log.warn(line, message + "students' notebook", _ADVICE)

    def noted(node: PythonBlock) -> Blocks:
        if node.step not in needs:
            return (node,)
        text = words.NEEDS_YOUR_ANSWER.format(names=", ".join(needs[node.step]))
        return Remark(node.line, text), node

    return rewrite(document, noted, PythonBlock) if needs else document


def _needs(lecture: Lecture) -> dict[int, dict[str, int]]:
    """By step, each name that only a solution has set by then, and the line that first uses it."""
    solutions = steps_in_solutions(lecture)
    blocks = {
        index: step
        for index, step in enumerate(lecture.steps if solutions else ())
        if isinstance(step, Block) and step.options.eval
    }
    uses = {index: list(names_in_order(blocks[index].code)) for index in blocks.keys() - solutions}
    ever_set = {use.name for each in uses.values() for use in each if use.sets}
    ever_answered = {name for i in blocks.keys() & solutions for name in names_set(blocks[i].code)}
    known, answered = set[str](), set[str]()
    needs: dict[int, dict[str, int]] = {}
    for index, block in blocks.items():
        if index in solutions:
            answered.update(names_set(block.code))
        for use in uses.get(index, ()):
            # A function looks its names up when it is called, which may be much later.
            given, absent = (ever_set, ever_answered) if use.in_function else (known, answered)
            if use.sets:
                known.add(use.name)
            elif use.name in absent and use.name not in given:
                needs.setdefault(index, {}).setdefault(use.name, block.code_line + use.line - 1)
    return needs
