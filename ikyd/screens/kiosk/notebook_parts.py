"""This module fits a notebook's HTML to a kiosk, and finds the words and the picture for its tile."""

import re
import textwrap

from bs4 import BeautifulSoup

from ikyd.screens.booklets.booklet import Booklet

_MOST_LETTERS = 160


def with_no_way_out(html: str) -> str:
    """Returns safe HTML with only the words of each link that leads away, and no offer to save a film."""
    page = BeautifulSoup(html, "html.parser")
    links = page.select('a[href]:not([href^="#"])')
    players = page.select("audio, video")
    for link in links:
        link.unwrap()
    for player in players:
        player["controlslist"] = "nodownload noremoteplayback"
        player["disablepictureinpicture"] = ""
    return str(page) if links or players else html


def opening_of(booklet: Booklet) -> tuple[str, str]:
    """Returns a notebook's first paragraph as Markdown, and its first image. Either may be empty."""
    page = BeautifulSoup("".join(part for part in booklet.parts if isinstance(part, str)), "html.parser")
    paragraphs = (one.get_text() for one in page.select("p:not(.ikyd *)"))
    words = textwrap.shorten(next(filter(str.strip, paragraphs), ""), _MOST_LETTERS, placeholder="…")
    image = page.select_one('img[src^="data:"]:not(.ikyd *)')
    return re.sub(r"[\\*_`$]", r"\\\g<0>", words), str(image["src"]) if image else ""
