"""The folders that a site may not be written to."""

from pathlib import Path

from standarderror.generator.files import MANIFEST
from standarderror.generator.model.problems import UsageError


def usual_folder(root: Path) -> Path:
    return (root / "build").resolve()


def check_destination(root: Path, out: Path, *, is_teachers: bool) -> None:
    if out.exists() and not out.is_dir():
        raise UsageError(f"{out} is a file. The site needs a folder.")
    if out == root or any(out.is_relative_to(root / name) for name in ("lectures", "templates")):
        raise UsageError(f"{out} holds the course's sources. Give --out a folder of its own.")
    if is_teachers and _would_be_published(out, usual_folder(root)):
        raise UsageError(
            f"The teacher's copy cannot go in {out}, where it would be published with the "
            "students' site. Give --out another folder, such as ../teachers-copy."
        )


def _would_be_published(out: Path, usual: Path) -> bool:
    # In any letter case, as many disks do not tell build/ from Build/.
    is_usual = Path(str(out).casefold()).is_relative_to(str(usual).casefold())
    return is_usual or any((folder / MANIFEST).exists() for folder in out.parents)
