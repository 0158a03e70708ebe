"""These tests are of what a screen shows, so a stand-in language gives the readings of their phrases."""

import pytest

from ikyd.rules.human_language import Understood, Unread, language

READINGS = {
    "pink or green cats": [
        "color in (pink, green) and character = cat",
        "color = pink or (color = green and character = cat)",
    ],
    "not horns or spots": ["not horns or spots", "not (horns or spots)"],
    "not alive or food": ["not alive or food", "not (alive or food)"],
    "holow": ["fill = hollow"],
}
CORRECTIONS = {"holow": (("holow", "hollow"),)}
UNREAD = {
    "cute pink cats": ("unknown", "cute", "color = pink and character = cat"),
    "cute and has horns": ("unknown", "cute", "horns"),
    "pink and": ("unfinished", "and", "color = pink"),
    "pink " * 300: ("too long", "", None),
}


def stand_in(patch):
    english = language()
    understood, unread = english.understood, english.unread

    def our_understood(text, deck):
        if text in READINGS:
            formulas = tuple(deck.rule(one).formula for one in READINGS[text])
            return Understood(formulas, CORRECTIONS.get(text, ()))
        return Understood() if text in UNREAD else understood(text, deck)

    def our_unread(text, deck):
        if text not in UNREAD:
            return unread(text, deck)
        cause, word, part = UNREAD[text]
        return Unread(cause, word, part and deck.rule(part).formula)

    patch(english, "understood", our_understood)
    patch(english, "unread", our_unread)


@pytest.fixture(autouse=True)
def _stand_in(monkeypatch):
    stand_in(monkeypatch.setattr)
