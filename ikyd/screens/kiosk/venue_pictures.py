"""This module turns a venue's emoji, photo or logo into an image that a kiosk can carry."""

from base64 import b64encode
from io import BytesIO
from pathlib import Path

from ikyd.common.errors import IkydError, within
from ikyd.common.translation import _, quoted
from ikyd.drawing.pictures import emoji_image
from ikyd.files.photos import MOST_MEGABYTES, photo_of
from ikyd.files.text import read_data

_LONGEST_SIDE = 900
# A logo that is lighter than this, out of 255, was made for a dark page.
_PALE = 225
_DARK = "#1f2333"


def venue_image(given: str, folder: Path) -> str:
    """Returns the data address for an emoji, or for the picture at a path from the folder."""
    if image := emoji_image(given):
        return image
    if not Path(given).suffix:
        cause = _("{picture} is neither one emoji nor the name of a picture’s file, such as logo.png.")
        raise IkydError(cause.format(picture=quoted(given)))
    path = folder / Path(given).expanduser()
    with within(str(path)):
        data = read_data(path, MOST_MEGABYTES)
        photo = photo_of(data)  # This refuses whatever is damaged or too large.
    return _see_through(data) or f"data:image/jpeg;base64,{photo.jpeg}"


def _see_through(data: bytes) -> str | None:
    """Returns a logo with its transparent parts, which a JPEG would lose, or None if it has none."""
    from PIL import Image, ImageOps, ImageStat

    original = Image.open(BytesIO(data))
    if not original.has_transparency_data:
        return None
    logo = ImageOps.exif_transpose(original).convert("RGBA")
    logo.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    solid = logo.getchannel("A")
    if ImageStat.Stat(solid).extrema[0][0] == 255 or not solid.getbbox():
        return None
    if ImageStat.Stat(logo.convert("L"), solid).mean[0] > _PALE:
        logo = ImageOps.expand(logo, max(logo.size) // 16)
        logo = Image.alpha_composite(Image.new("RGBA", logo.size, _DARK), logo)
    file = BytesIO()
    logo.save(file, "WEBP", quality=90)
    return f"data:image/webp;base64,{b64encode(file.getvalue()).decode()}"
