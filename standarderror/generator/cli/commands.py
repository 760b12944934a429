"""The verbs and their options. Each imports its code when called, to keep start-up short."""

import errno
import os
import re
import signal
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from standarderror.generator.build.flags import Flags
from standarderror.generator.cli.report import Reporter
from standarderror.generator.cli.verbs.summary import Summary
from standarderror.generator.course.discover import load_course
from standarderror.generator.model.course import Course
from standarderror.generator.model.problems import Failure, UsageError, has_errors

Command = TypeVar("Command", bound=Callable[..., Any])


class _Verbs(click.Group):
    """The group of verbs. Options may stand before the verb, and with no verb it builds."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        options = [each for verb in self.commands.values() for each in verb.params]
        takes_a_value = {
            name for each in options if not getattr(each, "is_flag", True) for name in each.opts
        }
        at = 0
        while at < len(args) and args[at].startswith("-"):
            at += 2 if args[at] in takes_a_value else 1
        if at < len(args):
            args = [args[at], *args[:at], *args[at + 1 :]]
        elif {"-h", "--help", "--version"}.isdisjoint(args):
            args = ["build", *args]
        return super().parse_args(ctx, args)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except UsageError as error:
            raise click.UsageError(str(error)) from None
        except Failure as error:
            raise click.ClickException(str(error)) from None
        except OSError as error:
            if error.errno == errno.EPIPE:
                raise
            place = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(
                f"{place}{error.strerror or error}. Every page and pin file is whole; "
                "mend this and run the command again."
            ) from None
        except KeyboardInterrupt:
            click.echo("Interrupted.", err=True)
            ctx.exit(128 + signal.SIGINT)
        except (click.ClickException, click.exceptions.Exit):
            raise
        except Exception as error:
            if os.getenv("STANDARDERROR_DEBUG"):
                raise
            raise click.ClickException(
                f"a fault in standarderror itself ({type(error).__name__}: {error}). "
                "Please report it, with the traceback that STANDARDERROR_DEBUG=1 shows."
            ) from None


root_option = click.option(
    "--root",
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    default=".",
    metavar="DIR",
    help="The course: the folder that holds lectures/.  [default: the current folder]",
)
jobs_option = click.option(
    "--jobs",
    "-j",
    type=click.IntRange(min=1),
    metavar="N",
    help="How many lectures run at once.  [default: one for each core]",
)


def run_options(command: Command) -> Command:
    scheduler = click.option(
        "--scheduler", metavar="ADDRESS", help="Run the lectures on this Dask cluster."
    )
    drafts = click.option("--drafts", is_flag=True, help="Include lectures marked `draft: true`.")
    return root_option(jobs_option(scheduler(drafts(command))))


@click.group(cls=_Verbs, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="standarderror")
def verbs() -> None:
    """Publish lectures whose every result was computed by their code and approved by you.

    Write Markdown with Python blocks in lectures/, approve the results with `pin`, and `build`.
    From then on, a result that moves fails the build at its sentence. With no verb, it builds.

    Exit status: 0 all is well, 1 the course has a problem, 2 the command was used wrongly.
    """


@verbs.command()
@run_options
@click.option(
    "--out",
    type=click.Path(resolve_path=True, path_type=Path),
    metavar="DIR",
    help="Where the site goes. Your own files there are kept.  [default: build/ in the course]",
)
@click.option("--pdf", is_flag=True, help="Also write a PDF of each lecture and of the course.")
@click.option(
    "--solutions",
    is_flag=True,
    help="The teacher's copy, with all solutions and unreleased lectures. Needs --out.",
)
def build(root: Path, out: Path | None, **flags: Any) -> None:
    """Run what changed, compare with the pins, write the site."""
    from standarderror.generator.cli.verbs.build import build

    _finish(root, build(_course(root), Flags(**flags), out))


def _shard(_: click.Context, __: click.Parameter, text: str) -> tuple[int, int]:
    found = re.fullmatch(r"([0-9]{1,9})/([0-9]{1,9})", text)
    if not found or not 1 <= int(found[1]) <= int(found[2]):
        raise click.BadParameter("write I/N with I from 1 to N, such as 2/4.")
    return int(found[1]), int(found[2])


@verbs.command()
@click.argument("lectures", nargs=-1, metavar="[LECTURE]...")
@run_options
@click.option(
    "--shard",
    default="1/1",
    callback=_shard,
    metavar="I/N",
    help="Check the Ith of N equal shares of the lectures.",
)
def check(root: Path, lectures: tuple[str, ...], shard: tuple[int, int], **flags: Any) -> None:
    """Run everything afresh and compare with the pins. For CI.

    It trusts no cache, fails on all that `build` fails on, and writes no site and no pins.
    A LECTURE is a slug or a path.
    """
    from standarderror.generator.cli.verbs.check import check

    _finish(root, check(_course(root), Flags(**flags), lectures, shard))


@verbs.command()
@click.argument("lectures", nargs=-1, metavar="[LECTURE]...")
@run_options
@click.option("--new", is_flag=True, help="Accept new results only, and no change to old ones.")
@click.option("--note", metavar="TEXT", help="Tell readers of each change, for this reason.")
def pin(root: Path, lectures: tuple[str, ...], new: bool, note: str | None, **flags: Any) -> None:
    """Show what changed and accept it into the pin files.

    Only what two independent runs agree on is accepted. Commit the pin files with the lectures.
    A renamed lecture keeps its pins. A LECTURE is a slug or a path. With none, pin files whose
    lecture is gone are removed too.
    """
    from standarderror.generator.cli.verbs.pin import pin

    _finish(root, pin(_course(root), Flags(**flags), lectures, only_new=new, note=note))


@verbs.command()
@click.argument("lectures", nargs=-1, metavar="[LECTURE]...")
@run_options
@click.option(
    "--runs",
    type=click.IntRange(1, 1000),
    default=20,
    metavar="N",
    help="How many other seeds to try.  [default: 20]",
)
@click.option(
    "--seed",
    type=click.IntRange(1, 1000),
    metavar="K",
    help="Run only the Kth other seed, show what it gives, and write nothing.",
)
def vary(root: Path, lectures: tuple[str, ...], runs: int, seed: int | None, **flags: Any) -> None:
    """Run under other seeds, to tell results from luck.

    It reports how often each claim holds and how far each value moves, and writes
    SLUG.seeds.toml. Commit that, and readers see it too. No pin changes.
    A LECTURE is a slug or a path.
    """
    from standarderror.generator.cli.verbs.vary import run_one_seed, vary

    arguments = _course(root), Flags(**flags), lectures
    _finish(root, run_one_seed(*arguments, seed) if seed else vary(*arguments, runs))


@verbs.command()
@click.argument("folder", metavar="[DIR]", type=click.Path(file_okay=False), default=".")
@root_option
def init(root: Path, folder: str) -> None:
    """Start a course: settings, a pinned lecture and a workflow.

    Files that exist are kept as they are.
    """
    from standarderror.generator.cli.authoring.start import init

    root = (root / folder).resolve()
    _finish(root, init(root))


@verbs.command()
@click.argument("slug")
@root_option
def new(root: Path, slug: str) -> None:
    """Start lectures/SLUG.md, a draft of the next episode."""
    from standarderror.generator.cli.authoring.new import new

    _finish(root, new(load_course(root), slug))


@verbs.command("import")
@click.argument("source", metavar="DIR|FILE", type=click.Path(exists=True, path_type=Path))
@click.argument("slug", required=False)
@root_option
def import_(root: Path, source: Path, slug: str | None) -> None:
    """Move in a book, a folder of notebooks or one notebook.

    DIR is a Jupyter Book, MyST, Sphinx or Quarto project, or any folder of notebooks, and is never
    changed. It lists what it could not carry over, and overwrites nothing. SLUG names the lecture
    that a FILE becomes, and defaults to FILE's name.
    """
    from standarderror.generator.cli.importers.one_file import import_notebook
    from standarderror.generator.cli.importers.whole_folder import import_folder

    if not source.is_dir():
        _finish(root, import_notebook(load_course(root), source, slug))
    elif slug:
        raise UsageError("SLUG names one lecture, so it cannot follow a folder.")
    else:
        _finish(root, import_folder(root, source))


@verbs.command()
@root_option
@jobs_option
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    metavar="N",
    help="The port on 127.0.0.1; 0 takes any free one.  [default: 8000]",
)
def serve(root: Path, jobs: int | None, port: int) -> None:
    """Preview the course, drafts too, and update the page on each save.

    Drift and errors show in the page. It writes neither the site nor the pins.
    """
    from standarderror.generator.cli.preview.server import serve

    serve(load_course(root), jobs, port, Reporter(program(), root))


def _course(root: Path) -> Course:
    """Load the course, and exit if its settings or its list of lectures has an error."""
    course = load_course(root)
    if has_errors(course.problems):
        _finish(root, Summary("Nothing was run.", course.problems))
    return course


def _finish(root: Path, summary: Summary) -> None:
    reporter = Reporter(program(), root)
    reporter.changes(summary.accepted)
    reporter.problems(summary.problems)
    reporter.say(summary.line)
    if has_errors(list(summary.problems)):
        sys.exit(1)


def program() -> str:
    return "python build.py" if os.path.basename(sys.argv[0]) == "build.py" else "standarderror"
