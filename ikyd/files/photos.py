"""A teacher's own pictures are taken as they come, and are kept as small JPEGs with no metadata."""

from __future__ import annotations

import binascii
import io
import re
import sys
import warnings
from base64 import b64decode, b64encode
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path, PureWindowsPath
from typing import TYPE_CHECKING, Annotated

from msgspec import Meta

from ikyd.common.errors import IkydError, within
from ikyd.common.form import Form
from ikyd.common.translation import _, quoted
from ikyd.files.text import check_size, read_data
from ikyd.rules.cards import Photo, folded

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_PHOTOS = 200
MOST_CREDIT = 200
MOST_MEGABYTES = 30
MOST_MEGAPIXELS = 64
MOST_ZIP_MEGABYTES = 500
# As text, 60 of this size come to less than 5 MB.
KEPT_BYTES = 57_000
# Each pair is a longest side and a quality. They are tried in turn, until the JPEG is small enough.
_TRIES = ((900, 80), (900, 60), (720, 60), (600, 55), (480, 50), (360, 40), (240, 30))
_LONGEST_SIDE = _TRIES[0][0]
_FORMATS = ("JPEG", "PNG", "WEBP", "HEIF", "GIF", "BMP", "TIFF")
TOO_MANY = _("there are more than the limit of {limit} pictures.").format(limit=MOST_PHOTOS)


class PhotoForm(Form):
    """A photo is stored as a JPEG in base 64."""

    jpeg: Annotated[str, Meta(max_length=4 * KEPT_BYTES)]
    # What it shows, for a student who can't see it.
    alt: Annotated[str, Meta(max_length=300)] = ""


Photos = Annotated[dict[str, PhotoForm], Meta(max_length=MOST_PHOTOS)]
# An author's own line about who made the pictures. It must fit at the foot of a page.
Credit = Annotated[str, Meta(max_length=MOST_CREDIT)]


def photo_of(data: bytes) -> PhotoForm:
    """Returns a picture file's content as a small, upright JPEG."""
    check_size(len(data), MOST_MEGABYTES)
    try:
        # Pillow's warnings are about sizes, which we check ourselves, and about tags.
        with warnings.catch_warnings(action="ignore"):
            image = _upright_and_small(data)
    except IkydError:
        raise
    except Exception:  # Each decoder has errors of its own.
        raise IkydError(_("it is damaged, or is not a JPEG, PNG, WebP or HEIC picture.")) from None
    for side, quality in _TRIES:
        image.thumbnail((side, side))
        file = io.BytesIO()
        image.save(file, "JPEG", quality=quality, optimize=True)
        if file.tell() <= KEPT_BYTES:
            break
    return PhotoForm(b64encode(file.getvalue()).decode())


def _upright_and_small(data: bytes) -> Image:
    from PIL import Image, ImageCms, ImageOps
    from pillow_heif import register_heif_opener

    register_heif_opener()
    too_large = IkydError(
        _("it has more than the limit of {limit} megapixels.").format(limit=MOST_MEGAPIXELS)
    )
    try:
        image: Image.Image = Image.open(io.BytesIO(data), formats=_FORMATS)
    except Image.DecompressionBombError:
        raise too_large from None
    if image.width * image.height > MOST_MEGAPIXELS * 10**6:
        raise too_large
    profile = image.info.get("icc_profile")
    image.draft(None, (_LONGEST_SIDE, _LONGEST_SIDE))
    if image.mode.startswith("I;16"):  # Its levels of gray have 16 bits, and a JPEG's have 8.
        image = image.point(lambda level: level / 256)
    if image.mode != "RGB" or image.has_transparency_data:
        image = image.convert("RGBA")
    image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    image = ImageOps.exif_transpose(image)
    # A new image has none of the old one's metadata.
    flat = Image.new("RGB", image.size, "white")
    flat.paste(image, mask=image if image.mode == "RGBA" else None)
    with suppress(ImageCms.PyCMSError):  # A phone's wide colors would look dull without their profile.
        if profile:
            ImageCms.profileToProfile(flat, io.BytesIO(profile), ImageCms.createProfile("sRGB"), inPlace=True)
    flat.info.clear()
    return flat


def photo_at(path: Path) -> PhotoForm:
    with within(str(path)):
        return photo_of(read_data(path, MOST_MEGABYTES))


@lru_cache(maxsize=2 * MOST_PHOTOS)
def _checked(jpeg: str, alt: str) -> Photo:
    # A published page has no Pillow. Its photos were checked when it was made.
    if sys.platform != "emscripten":
        _check(jpeg)
    photo = Photo(f"data:image/jpeg;base64,{jpeg}")
    photo.alt = alt
    return photo


def _check(jpeg: str) -> None:
    """Refuses what is not a small JPEG. A file from elsewhere may hold anything, and this goes in a page."""
    from PIL import Image

    try:
        size = Image.open(io.BytesIO(b64decode(jpeg, validate=True)), formats=["JPEG"]).size
    except (OSError, binascii.Error, ValueError, Image.DecompressionBombError):
        size = (0, 0)
    if not 0 < max(size) <= 2 * _LONGEST_SIDE:
        raise IkydError(_("it is damaged. Add the picture again, in the maker."))


def shown_photos(photos: Mapping[str, PhotoForm]) -> dict[str, Photo]:
    """Checks stored photos, and returns them as the addresses that a page can show."""
    shown = {}
    for name, photo in photos.items():
        with within(_("the picture {name}").format(name=quoted(name))):
            shown[name] = _checked(photo.jpeg, photo.alt)
    return shown


def name_in(file: str) -> str:
    """Returns the card that a file is a picture of, going by its name: "Red_oak.JPG" is "Red oak"."""
    stem = re.sub(r"\.[A-Za-z]{3,4}$", "", PureWindowsPath(file).name)
    return " ".join(stem.replace("_", " ").split())


def match_key(text: str) -> str:
    """Returns what a file's name and a card's name have in common if the file is that card's picture."""
    return re.sub(r"[\W_]+", " ", folded(name_in(text))).strip()
