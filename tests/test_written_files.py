"""A linked file that the code writes is pinned by what it holds."""

import gzip
import hashlib
import io
import tarfile
import zipfile

import pytest
from PIL import Image
from test_drift import block

from standarderror.generator.model.output import Tolerance
from standarderror.generator.outputs.file.kind import WrittenFile


def zipped(text, year):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", compresslevel=year % 9) as archive:
        archive.writestr(zipfile.ZipInfo("d.csv", (year, 1, 1, 0, 0, 0)), text)
        archive.writestr("[Content_Types].xml", "")
        archive.writestr("docProps/core.xml", str(year))
    return buffer.getvalue()


def tarred(text, year):
    member = tarfile.TarInfo("d.csv")
    member.size, member.mtime = len(text), year
    with tarfile.open(fileobj=(buffer := io.BytesIO()), mode="w:gz") as archive:
        archive.addfile(member, io.BytesIO(text))
    return buffer.getvalue()


def picture(text, year):
    Image.frombytes("L", (3, 1), text).save(buffer := io.BytesIO(), "png", dpi=(year, year))
    return buffer.getvalue()


@pytest.fixture
def written(tmp_path):
    def write(content):
        file = tmp_path / hashlib.sha256(content).hexdigest()
        file.write_bytes(content)
        return WrittenFile.read(str(file), None)

    return write


@pytest.mark.parametrize(
    "pack",
    [
        lambda text, year: text,
        lambda text, year: gzip.compress(text, mtime=year),
        zipped,
        tarred,
        picture,
    ],
)
def test_times_and_line_ends_do_not_count(written, pack):
    pinned = written(pack(b"1,2\n", 2020))
    assert written(pack(b"1,2\r\n", 2021)).matches(pinned, Tolerance())
    assert not written(pack(b"1,3\n", 2020)).matches(pinned, Tolerance())


@pytest.mark.parametrize("start", [b"\0", b"\x1f\x8b", b"PK\x03\x04", b"\x89PNG"])
def test_every_byte_of_another_file_counts(written, start):
    assert not written(start + b"\r\n").matches(written(start + b"\n"), Tolerance())


def test_a_pin_of_plain_bytes_still_holds(written):
    packed = gzip.compress(b"1", mtime=1)
    for then, now in ((packed, packed), (b"1\r\n", b"1\n"), (b"1\n", b"1\r\n")):
        assert written(now).matches(WrittenFile(hashlib.sha256(then).hexdigest()), Tolerance())


def test_a_saved_picture_is_pinned_by_its_figure(course):
    code = (
        "import matplotlib.pyplot as plt\nplt.plot([1, 2.5])\nplt.savefig('p', dpi=50)\nplt.close()"
    )
    packed = "import gzip, os\nopen('d.gz', 'wb').write(gzip.compress(b'1', mtime=os.getpid()));"
    course.lecture(block(code) + block(packed) + "![A line](p.png) [Data](d.gz)")
    course.passes("pin")
    course.edit("lectures/a.md", "dpi=50", "dpi=60")
    course.passes("check")
    course.edit("lectures/a.md", "2.5", "2.7")
    output = course.fails("build")
    assert "lectures/p.png, which the code writes, changed" in output
    assert "was 2.5, now 2.7" in output
