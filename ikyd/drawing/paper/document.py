"""A document that is being put together: its sheets as plain data, and the pictures that they name."""

import json
import re
import shutil
import tempfile
from base64 import b64decode
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from ikyd.common.errors import IkydError, one_of
from ikyd.common.translation import _, quoted
from ikyd.drawing.paper.fonts import fonts_for
from ikyd.drawing.pictures import card_svg, has_art, smallest_print
from ikyd.drawing.symbols import rule_symbols
from ikyd.rules.cards import Card, Photo
from ikyd.rules.rule import Rule

PAPERS = {"a4": "a4", "letter": "us-letter"}
SMALLEST_POINTS, _POINTS_IN_A_MILLIMETER = 10, 72 / 25.4
SheetData = dict[str, Any]


class Document:
    def __init__(self, title: str) -> None:
        self._title = title
        self.sheets: list[SheetData] = []
        self._files: dict[str, str] = {}  # By their content: SVG, or a photo's address.
        self._texts: list[tuple[str, str]] = []

    def _file(self, svg: str) -> str:
        return self._files.setdefault(str(svg), f"{len(self._files)}.svg")

    def photo(self, photo: Photo) -> str:
        return self._files.setdefault(photo, f"{len(self._files)}.jpg")

    def card(self, card: Card, millimeters: float = 0) -> SheetData:
        """Its `whole` picture, if that can be read at this width. Or else its art, and its words as text."""
        face = card.face
        self._texts.append((_("the card {name}").format(name=quoted(card.name)), face.caption))
        if smallest_print(face) * millimeters / 120 * _POINTS_IN_A_MILLIMETER >= SMALLEST_POINTS:
            return {"whole": self._file(card_svg(face))}
        is_marked, art = face.color or face.count is not None, None
        if face.photo and not is_marked:
            art = self.photo(face.photo)
        elif is_marked or has_art(face):
            art = self._file(card_svg(face, is_bare=True))
        return {
            "name": card.name,
            "art": art,
            "is_photo": bool(face.photo),
            "lines": face.caption.split("\n"),
        }

    def rule(self, rule: Rule) -> SheetData:
        symbols = [
            {
                "image": one.image and self._file(b64decode(one.image.partition(",")[2]).decode()),
                "word": one.word,
                "is_joint": one.is_joint,
            }
            for one in rule_symbols(rule)
        ]
        data = {
            "label": rule.label,
            "sentence": (rule.note or str(rule)) if rule.title else "",
            "symbols": symbols,
        }
        words = _("the rule {name}")
        self._texts += [(words.format(name=quoted(rule.label)), text) for text in _strings(data)]
        return data

    def pdf(self, paper: str, fonts: Sequence[Path] = ()) -> bytes:
        """Users' text reaches Typst only as data, so it can never be taken for markup."""
        try:
            import typst
        except ModuleNotFoundError:
            cause = _(
                "PDFs need Typst, which has no build for Windows on ARM. Install the x64 Python instead."
            )
            raise IkydError(cause) from None

        data = {
            "title": self._title,
            "paper": PAPERS[one_of("--paper", paper, PAPERS)],
            "credit": _("Made with ikyd. Pictures by OpenMoji, CC BY-SA 4.0"),
            "sheets": self.sheets,
        }
        others = [(_("the words {text}").format(text=quoted(text, 50)), text) for text in _strings(data)]
        found = fonts_for([*self._texts, *others], fonts)
        families = [*dict.fromkeys(font.family for font in found)]
        in_svg = ",".join("'{}'".format(re.sub(r"[^\w -]", "", family)) for family in families)
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            for svg, file in self._files.items():
                if file.endswith(".jpg"):
                    (folder / file).write_bytes(b64decode(svg.partition(",")[2]))
                    continue
                (folder / file).write_text(
                    re.sub(r'(?<=<svg )([^>]*)font-family="[^"]*"', rf'\1font-family="{in_svg}"', svg),
                    encoding="utf-8",
                )
            for number, font in enumerate(found):
                shutil.copyfile(font.path, folder / f"font-{number}{font.path.suffix}")
            (folder / "data.json").write_text(json.dumps(data | {"fonts": families}), encoding="utf-8")
            shutil.copyfile(Path(__file__).with_name("paper.typ"), folder / "paper.typ")
            pdf = typst.compile(
                folder / "paper.typ", root=folder, font_paths=[folder], ignore_system_fonts=True, format="pdf"
            )
        assert isinstance(pdf, bytes)
        return pdf


def _strings(data: object) -> Iterator[str]:
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict | list | tuple):
        for part in data.values() if isinstance(data, dict) else data:
            yield from _strings(part)
