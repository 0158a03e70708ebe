"""This module turns a page into a still picture, which needs no kernel, script or network."""

import re

from markupsafe import Markup

from ikyd.drawing.output_styles import with_styles
from ikyd.drawing.pages import page


def still(html: str, of: str = "") -> str:
    """Returns the picture. `of` is the id of a widget, which hides its picture for as long as it is live."""
    html = re.sub(r' (?:data-(?:do|value|key|input|focus)="[^"]*")', "", html)
    # Some viewers strip the styles, and it must still read well.
    html = re.sub(r'(?s)<button type="button" class="button.*?</button>|<input type="range".*?>', "", html)
    html = re.sub(r"<(img|svg) (?![^>]*width=)", r'<\1 width="28" ', html)
    return with_styles(str(page("still", of=of, html=Markup(html))))
