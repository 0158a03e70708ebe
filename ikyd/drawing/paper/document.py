"""A document gathers its sheets as plain data, with the pictures that they name, and has Typst set them."""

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
from ikyd.drawing.credits import credit_line
from ikyd.drawing.paper.fonts import fonts_for
from ikyd.drawing.pictures import card_svg, has_art, has_openmoji, smallest_print
from ikyd.drawing.prose import plain_runs, runs
from ikyd.drawing.symbols import rule_symbols, small_print
from ikyd.files.card_facts import CardFacts
from ikyd.rules.cards import Card, Face, Photo
from ikyd.rules.rule import Rule

PAPERS = {"a4": "a4", "letter": "us-letter"}
SMALLEST_POINTS = 10
_POINTS_IN_A_MILLIMETER = 72 / 25.4
SheetData = dict[str, Any]


class Document:
    """Callers add to its `sheets`, with what `card`, `rule` and `photo` return, and then ask for its PDF."""

    def __init__(self, title: str, facts: CardFacts | None = None, credit: str = "") -> None:
        """Its cards show the `facts`, and the foot of each page has the `credit`."""
        self._title = title
        self._facts = facts
        self._credits = [credit]
        self.sheets: list[SheetData] = []
        # The name of each picture's file, by its content, which is SVG or a photo's address.
        self._files: dict[str, str] = {}
        # Each text comes after the place that it is printed in, which is named if no font has its letters.
        self._texts: list[tuple[str, str]] = []

    def _file(self, svg: str) -> str:
        """Keeps an SVG picture, and returns the name that its file will have."""
        return self._files.setdefault(str(svg), f"{len(self._files)}.svg")

    def picture(self, data_address: str) -> str:
        """Keeps the SVG picture that a data address holds, and returns the name that its file will have."""
        return self._file(_content_of(data_address).decode())

    def photo(self, photo: Photo) -> str:
        """Keeps a photo, and returns the name that its file will have."""
        return self._files.setdefault(photo, f"{len(self._files)}.jpg")

    def face(self, card: Card) -> Face:
        return self._facts.face(card) if self._facts else card.face

    def card(self, card: Card, millimeters: float = 0) -> SheetData:
        """Returns a card's whole picture if that can be read at this width, or else its art and words."""
        face = self.face(card)
        self._credits.append(face.credit)
        self._texts.append((_("the card {name}").format(name=quoted(card.name)), face.caption))
        # A card is 120 of its own units wide.
        points = smallest_print(face) * millimeters / 120 * _POINTS_IN_A_MILLIMETER
        if points >= SMALLEST_POINTS:
            return {"whole": self._file(card_svg(face))}
        is_marked = face.color or face.count is not None
        art = None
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
        """Returns a rule's label, its symbols, and its meaning as a rule card has it and as a list does."""
        symbols = []
        for symbol in rule_symbols(rule):
            image = self.picture(symbol.image) if symbol.image else None
            symbols.append({"image": image, "word": symbol.word, "is_joint": symbol.is_joint})
        data = {
            "label": rule.label,
            "sentence": rule.meaning,
            "small_print": small_print(rule),
            "symbols": symbols,
        }
        place = _("the rule {name}").format(name=quoted(rule.label))
        self._texts += [(place, text) for text in _strings(data)]
        return data

    def pdf(self, paper: str, fonts: Sequence[Path] = ()) -> bytes:
        """Returns the PDF. Users' text reaches Typst only as data, so it can never be taken for markup."""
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
            "credit": self._credit(),
            "sheets": [
                sheet | {"blocks": [*map(_with_tex, sheet["blocks"])]} if "blocks" in sheet else sheet
                for sheet in self.sheets
            ],
        }
        others = [(_("the words {text}").format(text=quoted(text, 50)), text) for text in _strings(data)]
        used_fonts = fonts_for([*self._texts, *others], fonts)
        families = [*dict.fromkeys(font.family for font in used_fonts)]
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            self._write_pictures(folder, families)
            for number, font in enumerate(used_fonts):
                shutil.copyfile(font.path, folder / f"font-{number}{font.path.suffix}")
            (folder / "data.json").write_text(json.dumps(data | {"fonts": families}), encoding="utf-8")
            for source in Path(__file__).parent.glob("*.typ"):
                shutil.copyfile(source, folder / source.name)
            pdf = typst.compile(
                folder / "paper.typ", root=folder, font_paths=[folder], ignore_system_fonts=True, format="pdf"
            )
        assert isinstance(pdf, bytes)
        return pdf

    def _credit(self) -> str:
        """Returns the line at the foot of each page, which names OpenMoji only if a sheet has its art."""
        printed = set(_strings(self.sheets))
        pictures = [content for content, file in self._files.items() if file in printed]
        has_photos = any("data:image/jpeg" in content for content in pictures)
        line = credit_line(self._credits, has_emoji=any(map(has_openmoji, pictures)), has_photos=has_photos)
        return _("Made with ikyd. {credits}").format(credits=line) if line else _("Made with ikyd")

    def _write_pictures(self, folder: Path, families: list[str]) -> None:
        """Writes each picture's file. The words in an SVG are set in these families of fonts."""
        safe_names = [re.sub(r"[^\w -]", "", family) for family in families]
        font_list = ",".join(f"'{name}'" for name in safe_names)
        for content, file in self._files.items():
            if file.endswith(".jpg"):
                (folder / file).write_bytes(_content_of(content))
            else:
                svg = re.sub(
                    r'(?<=<svg )([^>]*)font-family="[^"]*"', rf'\1font-family="{font_list}"', content
                )
                (folder / file).write_text(svg, encoding="utf-8")


def _with_tex(block: SheetData) -> SheetData:
    """Returns a block with runs in place of those plain texts that may have an author's TeX."""
    changed = dict(block)
    for name in block.keys() & {"options", "steps"}:
        changed[name] = [*map(plain_runs, block[name])]
    if block.get("help"):
        changed["help"] = plain_runs(block["help"])
    if block.get("asks"):
        changed["asks"] = runs(block["asks"])
    return changed


def _content_of(data_address: str) -> bytes:
    return b64decode(data_address.partition(",")[2])


def _strings(data: object) -> Iterator[str]:
    """Yields every text in some plain data, at any depth."""
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict):
        yield from _strings([*data.values()])
    elif isinstance(data, list | tuple):
        for part in data:
            yield from _strings(part)
