"""This measures how often a table companion names first the one wrong entry in a simulated game."""

import sys
from collections.abc import Iterator
from random import Random
from statistics import fmean

import ikyd
from ikyd.common.activity import Activity
from ikyd.games.doubtful_entries import Reversal, ranked_entries
from ikyd.games.line import companion as line
from ikyd.games.rings import companion as rings
from ikyd.games.rings.kinds import rings_of
from ikyd.inference.induction.hypotheses import Hypotheses

MOST_ENTRIES = 20
Case = tuple[Hypotheses, list[Reversal], int]


def cases(game: str, hardest: int, count: int) -> Iterator[Case]:
    """Random cards are entered until no rule is left. One answer among the first eight is reversed."""
    deck, chance = ikyd.load_deck("characters" if game == "line" else "things"), Random(0)
    (ring,) = rings_of(ikyd.hypotheses(deck), ["attribute"]) if game == "rings" else (None,)
    rules = ring.rules if ring else ikyd.hypotheses(deck)
    companion = rings.RingsCompanion((ring,)) if ring else line.LineCompanion(rules)
    secrets = [rule for rule in rules if rule.difficulty <= hardest]
    while count:
        secret, wrong, last = chance.choice(secrets), chance.randrange(0 if ring else 1, 8), None
        notes, at = Activity.replay(companion), 0
        for card in chance.sample(deck.cards, len(deck)):
            fits = secret.verdict(card, last)
            if fits is None or not (ring or at or fits) or at == MOST_ENTRIES:
                continue
            said = fits != (at == wrong)
            kind, names = "play" if at else "first", (card.name,)
            notes = notes.play(
                rings.Enter(card.name, said) if ring else line.Enter(kind, names, names if said else ())
            )
            at, last = at + 1, card if said else last
            if not (notes.state.hypothesis_sets[0] if ring else notes.state.seen).alive:
                reversals = companion.reversals(notes.state, 0) if ring else companion.reversals(notes.state)
                yield rules, reversals, wrong
                count -= 1
                break


def shares(game: str, hardest: int, count: int) -> tuple[float, float, float]:
    """Returns how often the wrong entry saves the most rules, is named first, and is named at all."""
    found = []
    for rules, reversals, wrong in cases(game, hardest, count):
        by_count = max(reversals, key=lambda one: one.saved.bit_count()).place
        named = [one.place for one in ranked_entries(rules, reversals)]
        found.append((by_count == wrong, named[:1] == [wrong], wrong in named))
    return tuple(map(fmean, zip(*found, strict=True)))


if __name__ == "__main__":
    print("| Secrets | First, by the number of rules saved | First, as it ranks them | Among those named |")
    for title, game, hardest in (
        ("Line, basic or easy", "line", 2),
        ("Line, any", "line", 5),
        ("Attribute ring, easy", "rings", 1),
        ("Attribute ring, any", "rings", 3),
    ):
        figures = shares(game, hardest, int(sys.argv[1]) if sys.argv[1:] else 1000)
        print("|", title, "|", " | ".join(f"{share:.0%}" for share in figures), "|")
