"""This module puts a deck on paper: its cards and rule cards to cut out, and mats for the rings."""

from collections.abc import Sequence
from textwrap import wrap

from ikyd.common.errors import IkydError
from ikyd.common.translation import _, capitalized
from ikyd.drawing.paper.document import Document
from ikyd.inference.rule_proposals import family_name
from ikyd.rules.deck import Deck
from ikyd.rules.rule import Rule

# Cards' widths, in millimeters.
_SMALL, _USUAL, _LARGE = 29, 58, 87


def _fits(text: str, width: int, spare: float, columns: int = 1) -> bool:
    """Says whether a text fits on a card in the smallest type, with a share of its height to `spare`."""
    letters_in_a_line = int((width * 0.9 / columns - 2) / 2.15)
    lines = sum(len(wrap(line, letters_in_a_line)) for line in text.split("\n"))
    return lines * 4.1 / columns <= width * 1.25 * (1 - spare)


def _width_for(texts: Sequence[str], least: int, spare: float = 0.25) -> int:
    """Returns the narrowest width of card, from `least` up, on which each text fits, or else a large one."""
    for width in (_SMALL, _USUAL):
        if width >= least and all(_fits(text, width, spare) for text in texts):
            return width
    return _LARGE


def add_cards(document: Document, deck: Deck, *, is_small: bool) -> None:
    """Adds the cards to cut out. Even small ones grow to hold the facts that the rules need."""
    if is_small and _width_for([card.face.caption for card in deck], _SMALL) != _SMALL:
        raise IkydError(_("These cards have too many words to be read on small ones. Print them full size."))
    captions = [document.face(card).caption for card in deck]
    width = _width_for(captions, _SMALL if is_small else _USUAL)
    cards = []
    for card, caption in zip(deck, captions, strict=True):
        columns = 1
        if card.face.caption != caption and not _fits(caption, _LARGE, 0):
            columns = 2
            if not _fits(caption, _LARGE, 0.05, columns):
                cause = _("The rules need more facts than a printed card can hold. Use fewer columns.")
                raise IkydError(cause)
        cards.append(document.card(card, width * 14 / 15) | {"columns": columns})
    document.sheets.append({"kind": "cards", "width": width, "cards": cards})


def add_rule_cards(document: Document, rules: Sequence[Rule]) -> None:
    hardest = max([3, *(rule.difficulty or 0 for rule in rules)])
    cards = []
    for rule in rules:
        family = family_name(rule.family, rule.deck) if rule.family else _("rule")
        cards.append(document.rule(rule) | {"family": capitalized(family), "grade": _stars(rule, hardest)})
    if cards:
        width = _width_for([f"{card['label']}\n{card['sentence']}" for card in cards], _USUAL, spare=0.35)
        document.sheets.append({"kind": "rule cards", "width": width, "cards": cards})


def _stars(rule: Rule, hardest: int) -> str:
    """Returns a rule's difficulty as solid stars, with hollow ones up to the hardest."""
    if not rule.difficulty:
        return ""
    return "★" * rule.difficulty + "☆" * (hardest - rule.difficulty)


def add_mats(document: Document) -> None:
    names = [_("Ring A"), _("Ring B"), _("Ring C")]
    for rings in (1, 2, 3):
        document.sheets.append({"kind": "mat", "labels": names[:rings], "outside": _("Outside")})
