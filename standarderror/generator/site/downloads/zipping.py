"""A bundle as a zip. The same files give the same bytes, whenever they were saved."""

import io
import os
import zipfile
from pathlib import Path

from standarderror.generator.site.model import Bundle


def zipped(bundle: Bundle, name: str, root: Path) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:

        def add(path: str, data: bytes, mode: int) -> None:
            entry = zipfile.ZipInfo(path)
            entry.create_system, entry.external_attr = 3, mode << 16  # Unix's permissions
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)

        add(f"{name}.ipynb", bundle.notebook, 0o100644)
        for folder in bundle.folders:
            if not any(path.startswith(f"{folder}/") for path in bundle.files):
                add(f"{folder}/", b"", 0o40755)
        for path in bundle.files:
            is_a_program = os.stat(root / path).st_mode & 0o100
            add(path, (root / path).read_bytes(), 0o100755 if is_a_program else 0o100644)
    return content.getvalue()
