"""Running a lecture's blocks, inline values and claims, in order."""

import ast
import os
from collections.abc import Callable

from standarderror.generator.course.python_source import as_python
from standarderror.generator.kernel.channel import Channel
from standarderror.generator.kernel.claims import check_claim
from standarderror.generator.kernel.display.ipython import get_ipython
from standarderror.generator.kernel.display.screen import Screen
from standarderror.generator.kernel.failures import Refusal, explain, headline
from standarderror.generator.kernel.script import Script
from standarderror.generator.kernel.values import inline_result
from standarderror.generator.outputs.shown import Unshowable, within_limit
from standarderror.generator.outputs.text.kind import Text
from standarderror.generator.run.job import Instruction
from standarderror.generator.run.protocol import Began, Finished

_LAST = "__standarderror_last__"


def run_steps(
    indices: range, script: Script, screen: Screen, channel: Channel, ended: Callable[[int], None]
) -> bool:
    """False if a block failed. That ends the run, since the rest builds on it."""
    instructions = {index: script.instructions[index] for index in indices}
    unparsable = {}
    trees = {}
    for index, instruction in instructions.items():
        try:
            if not instruction.must_raise:
                trees[index] = script.parse(index)
        except (SyntaxError, ValueError, RecursionError) as error:
            unparsable[index] = explain(error, script)
    for problem in unparsable.values():
        channel.send(problem)
    # Fail now, and not after the slow blocks above the syntax error have run.
    if any(instructions[index].kind == "block" for index in unparsable):
        return False

    for index, instruction in instructions.items():
        if index in unparsable:
            continue
        script.current = index
        # Not a built-in: pandas calls that one as it loads, which would import IPython.
        if "get_ipython" in instruction.code:
            script.namespace.setdefault("get_ipython", get_ipython)
        channel.send(Began(index))
        try:
            if instruction.kind == "block":
                _run_block(script, trees.get(index), screen, channel)
            elif instruction.kind == "claim":
                channel.send(check_claim(script, _expression(trees[index])))
            else:
                value = script.run(_expression(trees[index]))
                channel.send(inline_result(value, _expression(trees[index]), instruction, script))
        except BaseException as error:
            channel.send(explain(error, script))
            channel.send(Finished(succeeded=False))
            if instruction.kind == "block":
                return False
        else:
            channel.send(Finished(succeeded=True))
        finally:
            if not channel.connected:
                os._exit(0)  # a fork that ran off the end of its block
        ended(index)
    return True


def _run_block(script: Script, tree: ast.Module | None, screen: Screen, channel: Channel) -> None:
    screen.figures.begin_block()
    if tree is not None:
        _run_statements(script, tree, screen)
    else:
        try:
            _run_statements(script, script.parse(script.current), screen)
        except (Refusal, Unshowable):
            raise
        except BaseException as error:
            within_limit(len(text := headline(error)))
            channel.send(Text("error", text))
        else:
            raise Refusal(
                "this block is marked `error: true`, but it raised nothing",
                "Remove the option, or restore the code that fails.",
            )
    screen.figures.show_open_figures()


def _run_statements(script: Script, tree: ast.Module, screen: Screen) -> None:
    last = tree.body[-1] if tree.body else None
    if not isinstance(last, ast.Expr) or _silenced(last, script.instructions[script.current]):
        script.run(tree)
        return
    # One piece of code, so that an event loop runs for all of a block that awaits.
    keep = ast.copy_location(ast.Assign([ast.Name(_LAST, ast.Store())], last.value), last)
    script.run(ast.Module([*tree.body[:-1], ast.fix_missing_locations(keep)], []))
    screen.show_last(script.namespace.pop(_LAST))


def _silenced(last: ast.Expr, block: Instruction) -> bool:
    """Whether a semicolon follows, which hides the value as it does in a notebook."""
    line = as_python(block.code).code.split("\n")[(last.end_lineno or last.lineno) - block.line]
    return line.encode()[last.end_col_offset :].lstrip().startswith(b";")


def _expression(tree: ast.Module) -> ast.Expression:
    match tree.body:
        case [ast.Expr(value)]:
            return ast.Expression(value)
    raise Refusal("this is not one expression", "Check its brackets.")
