"""A deck on paper: its cards and rule cards to cut out, and mats for the rings."""

from collections.abc import Sequence

from ikyd.common.translation import _, capitalized
from ikyd.drawing.paper.document import Document
from ikyd.rules.deck import Deck
from ikyd.rules.rule import Rule


def add_cards(document: Document, deck: Deck, *, is_small: bool) -> None:
    document.sheets.append({"kind": "cards", "is_small": is_small, "cards": [*map(document.card, deck)]})


def add_rule_cards(document: Document, rules: Sequence[Rule]) -> None:
    hardest = max([3, *(rule.difficulty or 0 for rule in rules)])
    cards = [
        document.rule(rule)
        | {
            "family": capitalized(rule.family or _("rule")),
            "grade": "★" * rule.difficulty + "☆" * (hardest - rule.difficulty) if rule.difficulty else "",
        }
        for rule in rules
    ]
    if cards:
        document.sheets.append({"kind": "rule cards", "cards": cards})


def add_mats(document: Document) -> None:
    names = [_("Ring A"), _("Ring B"), _("Ring C")]
    for rings in (1, 2, 3):
        document.sheets.append({"kind": "mat", "labels": names[:rings], "outside": _("Outside")})
