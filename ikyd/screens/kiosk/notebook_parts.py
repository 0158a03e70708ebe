"""This module fits a notebook's HTML to a kiosk, and finds the words and the picture for its tile."""

import re
import textwrap

from bs4 import BeautifulSoup

from ikyd.screens.booklets.booklet import Booklet

_MOST_LETTERS = 160


def without_links(html: str) -> str:
    """Returns safe HTML with only the words of each link that leads out of the notebook."""
    page = BeautifulSoup(html, "html.parser")
    links = page.select('a[href]:not([href^="#"])')
    for link in links:
        link.unwrap()
    return str(page) if links else html


def opening_of(booklet: Booklet) -> tuple[str, str]:
    """Returns a notebook's first paragraph as Markdown, and its first image. Either may be empty."""
    page = BeautifulSoup("".join(part for part in booklet.parts if isinstance(part, str)), "html.parser")
    paragraphs = (one.get_text() for one in page.select("p:not(.ikyd *)"))
    words = textwrap.shorten(next(filter(str.strip, paragraphs), ""), _MOST_LETTERS, placeholder="…")
    image = page.select_one('img[src^="data:"]:not(.ikyd *)')
    return re.sub(r"[\\*_`$]", r"\\\g<0>", words), str(image["src"]) if image else ""
