from functools import cache
from pathlib import Path

import ikyd

load_deck = cache(ikyd.load_deck)
DECKS = ["characters", "monsters", "numbers", "playing-cards", "shapes", "things", "triples", "weather"]


def meaning(rule):
    """Returns what a rule says of every card, after a spread of previous cards."""
    cards = rule.deck.cards
    return [rule.answers(before) for before in cards[:: 1 + len(cards) // 40]]


def meanings(deck, texts):
    return [meaning(deck.rule(text)) for text in texts]


def read(deck, text):
    return [meaning(rule) for rule in deck.readings(text)]


def rows_of(name):
    """Returns a table's rows, each with a deck, a typed text and the meanings that " | " parts."""
    lines = Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()
    rows = [line.split("\t") for line in lines[1:]]
    return [(deck, typed, [text for text in meant.split(" | ") if text]) for deck, typed, meant in rows]
