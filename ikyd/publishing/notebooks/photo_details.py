"""This module takes out of a notebook's photos what a camera notes, such as where they were taken."""

import io
import re
import warnings
from base64 import b64decode, b64encode

from PIL import ExifTags, Image, UnidentifiedImageError
from pillow_heif import register_heif_opener

from ikyd.common.errors import IkydError
from ikyd.common.translation import _

_PICTURE = re.compile(r"(?i)(data:image/[\w.+-]+;base64,)([a-z0-9+/\s]+)=*")
_DETAILS = {"exif", "xmp", "photoshop", "comment"}
_FOR_DRAWING = ("icc_profile", "transparency", "duration", "loop")


def without_photo_details(html: str) -> str:
    """Returns HTML or SVG in which no picture has such details. One that had none is left as it was."""

    def plain(address: re.Match[str]) -> str:
        try:
            content = b64decode(f"{address[2]}==")
        except ValueError:
            return address[0]
        if "svg" in address[1]:
            cleaned = without_photo_details(content.decode("latin-1")).encode("latin-1")
        else:
            cleaned = _checked(content)
        return address[0] if cleaned == content else address[1] + b64encode(cleaned).decode()

    return _PICTURE.sub(plain, html)


def _checked(content: bytes) -> bytes:
    register_heif_opener()
    try:
        with warnings.catch_warnings(action="ignore"):
            return _saved_again(content)
    except UnidentifiedImageError:
        return content
    except Exception:  # Each decoder has errors of its own.
        cause = _("a picture is damaged or too large, so ikyd can’t take out where it was taken.")
        raise IkydError(f"{cause} {_('Save a smaller copy, and use that.')}") from None


def _saved_again(content: bytes) -> bytes:
    image = Image.open(io.BytesIO(content))
    tags = image.getexif()
    if not (tags or _DETAILS & image.info.keys()):
        return content
    # Without this one tag, a phone's photo would lie on its side.
    kept = Image.Exif()
    if turn := tags.get(ExifTags.Base.Orientation):
        kept[ExifTags.Base.Orientation] = turn
    drawing = {name: image.info[name] for name in _FOR_DRAWING if name in image.info}
    file = io.BytesIO()
    if image.format in ("PNG", "WEBP", "GIF", "AVIF"):
        image.save(file, image.format, save_all=True, exif=kept, xmp=b"", comment=b"", quality=90, **drawing)
    else:
        # A JPEG's own tables keep it about as sharp and as large as it was.
        tables = getattr(image, "quantization", None)
        image.convert("RGB").save(file, "JPEG", qtables=tables, exif=kept, xmp=b"", comment=b"", **drawing)
    return file.getvalue()
