"""This module works out whom to credit, from the pictures that a page really has."""

import re
from base64 import b64decode
from collections.abc import Iterable
from functools import lru_cache
from html import unescape

from markupsafe import Markup, escape

from ikyd.common.translation import _
from ikyd.drawing.pictures import has_openmoji

_LINE = re.compile(r'<p class="credit"[^>]*>([^<]*)</p>')
_OWN_CREDIT = re.compile(r' data-(?:deck-)?credit="([^"]+)"')
_DRAWING = re.compile(r'src="data:image/svg\+xml;base64,([^"]+)"')
_MATERIAL = re.compile(r'<img class="(?:card|symbol)" ' + _DRAWING.pattern)
_OPENMOJI = "OpenMoji"


def credit_line(own: Iterable[str], *, has_emoji: bool, has_photos: bool, has_icons: bool = False) -> str:
    """Returns the authors' own credits, and OpenMoji's if a drawing of theirs is shown.

    Beside anyone else's pictures, it says which are OpenMoji's. Icons, such as a nickname's animal, are
    named as that, so that nobody takes an author's cards for OpenMoji's work.
    """
    parts = [*dict.fromkeys(filter(None, (" ".join(text.split()) for text in own)))]
    if has_emoji and (has_photos or parts):
        parts.append(_("Emoji by OpenMoji, CC BY-SA 4.0"))
    elif has_emoji:
        parts.append(_("Pictures by OpenMoji, CC BY-SA 4.0"))
    elif has_icons:
        parts.append(_("Icons by OpenMoji, CC BY-SA 4.0"))
    return " · ".join(parts)


def credited(html: str) -> Markup:
    """Returns a page with its credit line filled in.

    A page that wraps another may add a picture, such as a nickname's animal, so the line is written afresh.
    Of several screens on one page, each keeps its own line, unless OpenMoji would then go unnamed.
    """
    lines = [*_LINE.finditer(html)]
    if not lines:
        return Markup(html)
    has_emoji = any(_is_openmoji(drawing[1]) for drawing in _DRAWING.finditer(html))
    if len(lines) > 1 and (not has_emoji or any(_OPENMOJI in line[1] for line in lines)):
        return Markup(html)
    own = [unescape(str(text)) for text in _OWN_CREDIT.findall(html)]
    is_on_cards = has_emoji and any(map(_is_openmoji, _MATERIAL.findall(html)))
    text = credit_line(own, has_emoji=is_on_cards, has_photos="data:image/jpeg" in html, has_icons=has_emoji)
    start, end = lines[-1].span(1)
    return Markup(f"{html[:start]}{escape(text)}{html[end:]}")


@lru_cache(maxsize=256)
def _is_openmoji(drawing: str) -> bool:
    """Says whether an SVG in base 64 has a drawing of OpenMoji's. A notebook's own may be anything at all."""
    try:
        return has_openmoji(b64decode(drawing).decode())
    except ValueError:
        return False
