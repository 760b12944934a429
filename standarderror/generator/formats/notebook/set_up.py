"""The first cell of a notebook, which lets its code find the course's files."""

import json
import posixpath

from standarderror.generator.model import words
from standarderror.generator.model.course import Source

_IMPORTS = "# {advice}\nimport os\nimport sys\n\n"
# In a bundle the notebook lies at the top, above the course's folders.
_ENTER = "if os.path.isdir({folder}):\n    os.chdir({folder})\n"
_PATHS = 'sys.path[:0] = [os.getcwd(), os.path.abspath("{to_root}")]'


def set_up_code(source: Source, *, is_bundled: bool) -> str:
    advice = words.RUN_THE_BUNDLED_NOTEBOOK if is_bundled else words.RUN_THE_NOTEBOOK_FROM
    return (
        _IMPORTS.format(advice=advice.format(folder=source.folder, name=source.name))
        + _ENTER.format(folder=json.dumps(source.folder, ensure_ascii=False)) * is_bundled
        + _PATHS.format(to_root=posixpath.relpath("/", f"/{source.folder}"))
    )
