"""Captures a PNG, JPEG, GIF or WebP, by the pixels that a reader sees."""

import base64
import io
from typing import Any

import numpy as np
from PIL import Image, ImageOps, ImageSequence

from standarderror.generator.outputs.figure.reading.sketch import summarise
from standarderror.generator.outputs.figure.spelling import to_text
from standarderror.generator.outputs.picture.kind import Raster
from standarderror.generator.outputs.shown import Shown, Unshowable

MOST_MEGABYTES, MOST_MEGAPIXELS = 20, 50
_MIMES = ("image/png", "image/jpeg", "image/gif", "image/webp")
_REGIONS = (
    ("top left", "top", "top right"),
    ("left", "centre", "right"),
    ("bottom left", "bottom", "bottom right"),
)
# Pixels are averaged over squares, up to a JPEG's block, which evens out what compression adds.
_LARGEST_SQUARE, _SQUARES_ACROSS = 8, 32
# For `to_text`: this keeps a tenth of a level.
_SCALE = 1e4
_SMALLER = "Show a smaller copy, such as `image.resize(...)` makes."


def capture(shown: Shown) -> Raster:
    mime = next(mime for mime in _MIMES if mime in shown)
    content = base64.b64decode(shown[mime]) if isinstance(shown[mime], str) else bytes(shown[mime])
    check_size(content)
    try:
        image: Any = Image.open(io.BytesIO(content))
        count = getattr(image, "n_frames", 1) if image.format != "MPO" else 1
        if image.width * image.height * count > MOST_MEGAPIXELS * 1_000_000:
            raise Image.DecompressionBombError
        frames = [_levels(ImageSequence.Iterator(image)[index]) for index in range(count)]
    except Image.DecompressionBombError:
        message = f"this picture is over {MOST_MEGAPIXELS} million pixels, the limit for one"
        raise Unshowable(message, _SMALLER) from None
    except OSError:
        message = f"this {mime} is damaged, or is no picture"
        raise Unshowable(message, "Check the file or the bytes that it was made from.") from None
    (width, height), levels = frames[0][0], np.stack([levels for _, levels in frames])
    regions = {
        name: to_text(summarise(region.astype(float).ravel()), _SCALE)
        for names, band in zip(_REGIONS, np.array_split(levels, 3, axis=1), strict=True)
        for name, region in zip(names, np.array_split(band, 3, axis=2), strict=True)
        if region.size
    }
    size = f"{width} by {height} pixels" + f" in {count} frames" * (count > 1)
    mime_found = "image/jpeg" if image.format == "MPO" else image.get_format_mimetype()
    if image.format == "PNG" and image.text and count == 1:  # its notes may hold a path
        image.save(bare := io.BytesIO(), "PNG", exif=image.getexif())
        content = bare.getvalue()
    asked = shown.metadata.get(mime) or shown.metadata
    return Raster(size, regions, content, mime_found, *shown_size(width, height, asked))


def check_size(content: bytes) -> None:
    if len(content) > MOST_MEGABYTES * 1_000_000:
        raise Unshowable(f"this picture is over {MOST_MEGABYTES} MB, the limit for one", _SMALLER)


def shown_size(width: float, height: float, asked: dict[str, Any]) -> tuple[int, int]:
    """In CSS pixels, after `Image(..., width=200)`. The picture keeps its shape."""
    for name, own in (("width", width), ("height", height)):
        if (wanted := str(asked.get(name)).removesuffix("px")).replace(".", "", 1).isdecimal():
            width, height = (side * float(wanted) / own for side in (width, height))
            break
    return max(1, round(width)), max(1, round(height))


def _levels(frame: Image.Image) -> tuple[tuple[int, int], Any]:
    """Its size when upright, and its colours on the light plate that the page puts behind it."""
    frame = ImageOps.exif_transpose(frame)
    if frame.mode.startswith("I"):  # 16 bits, which `convert` would clip
        frame = Image.fromarray((np.asarray(frame) // 257).astype(np.uint8))
    if frame.has_transparency_data:
        plate = Image.new("RGBA", frame.size, "white")
        frame = Image.alpha_composite(plate, frame.convert("RGBA"))
    square = min(max(1, max(frame.size) // _SQUARES_ACROSS), _LARGEST_SQUARE)
    return frame.size, np.asarray(frame.convert("RGB").reduce(square))
