"""A deck on paper: its cards and rule cards to cut out, and mats for the rings."""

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


def _width_for(texts: Sequence[str], least: int, spare: float = 0.25) -> int:
    """The first at which each text fits in the smallest type, with a share of the card to `spare`."""

    def fits(text: str, width: int) -> bool:
        lines = sum(len(wrap(line, int((width * 0.9 - 2) / 2.15))) for line in text.split("\n"))
        return lines * 4.1 <= width * 1.25 * (1 - spare)

    widths = (one for one in (_SMALL, _USUAL) if one >= least and all(fits(text, one) for text in texts))
    return next(widths, _LARGE)


def add_cards(document: Document, deck: Deck, *, is_small: bool) -> None:
    width = _width_for([card.face.caption for card in deck], _SMALL if is_small else _USUAL)
    if is_small and width != _SMALL:
        raise IkydError(_("These cards have too many words to be read on small ones. Print them full size."))
    cards = [document.card(card, width * 14 / 15) for card in deck]
    document.sheets.append({"kind": "cards", "width": width, "cards": cards})


def add_rule_cards(document: Document, rules: Sequence[Rule]) -> None:
    hardest = max([3, *(rule.difficulty or 0 for rule in rules)])
    cards = [
        document.rule(rule)
        | {
            "family": capitalized(family_name(rule.family, rule.deck) if rule.family else _("rule")),
            "grade": "★" * rule.difficulty + "☆" * (hardest - rule.difficulty) if rule.difficulty else "",
        }
        for rule in rules
    ]
    if cards:
        width = _width_for([f"{card['label']}\n{card['sentence']}" for card in cards], _USUAL, spare=0.35)
        document.sheets.append({"kind": "rule cards", "width": width, "cards": cards})


def add_mats(document: Document) -> None:
    names = [_("Ring A"), _("Ring B"), _("Ring C")]
    for rings in (1, 2, 3):
        document.sheets.append({"kind": "mat", "labels": names[:rings], "outside": _("Outside")})
