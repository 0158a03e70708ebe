"""This measures how often a table companion names first the one wrong entry in a simulated game."""

import sys
from collections.abc import Iterator
from random import Random
from statistics import fmean
from typing import Literal

import ikyd
from ikyd.games.doubtful_entries import DoubtfulEntry
from ikyd.games.line import companion as line
from ikyd.games.rings import companion as rings
from ikyd.games.rings.kinds import rings_of
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.rules.cards import Card
from ikyd.rules.rule import Rule

MOST_ENTRIES = 20
# The slip is among this many entries.
EARLY = 8
HAND = 7
# The Keeper misjudges one card of an entry, or else the wrong button is pressed for a whole play.
Slip = Literal["keeper", "button"]
# A case has the entries that the companion names, and the place of the wrong one.
Case = tuple[list[DoubtfulEntry], int]


def _move(rules: Hypotheses, hand: list[Card], last: Card, chance: Random) -> tuple[str, list[Card]]:
    """Returns the move of a player who believes some rule that is left.

    They trade if it takes none of the hand. Otherwise they test any card, or half the time play a run.
    """
    guess = chance.choice(list(rules))
    run: list[Card] = []
    for card in hand:
        if guess.fits(card, run[-1] if run else last):
            run.append(card)
    if not run:
        return "trade", hand
    if chance.random() < 0.5:
        return "play", hand[:1]
    return "play", run[: chance.randint(2, 4)]


def _added(secret: Rule, kind: str, cards: list[Card], last: Card, misjudged: Card | None) -> list[Card]:
    """Returns the cards that a Keeper adds to the line, who is wrong about the `misjudged` one."""
    befores = [last] * len(cards) if kind == "trade" else [last, *cards]
    fitting = [
        card
        for card, before in zip(cards, befores, strict=False)
        if secret.fits(card, before) != (card == misjudged)
    ]
    if kind == "trade":
        return fitting[:1]
    return cards if fitting == cards else []


def _line_case(rules: Hypotheses, secret: Rule, slip: Slip, *, has_runs: bool, chance: Random) -> Case | None:
    """Plays until no rule is left. It returns None if the slip changed nothing, or never came to light."""
    companion = line.LineCompanion(rules)
    last = chance.choice([card for card in rules.deck if secret.fits(card) is not False])
    notes = companion.apply(companion.start(), line.Enter("first", (last.name,), (last.name,)))
    unplayed = [card for card in rules.deck if card != last]
    wrong = chance.randrange(1, EARLY)
    for place in range(1, MOST_ENTRIES):
        hand = chance.sample(unplayed, HAND)
        kind, cards = _move(notes.seen, hand, last, chance) if has_runs else ("play", hand[:1])
        added = entered = _added(secret, kind, cards, last, None)
        if place == wrong:
            if slip == "keeper":
                entered = _added(secret, kind, cards, last, chance.choice(cards))
            elif kind == "play":
                entered = [] if added else cards
            is_another_fitting_card = kind == "trade" and entered and secret.fits(entered[0], last)
            if entered == added or is_another_fitting_card:
                return None
            if slip == "keeper":
                added = entered
        move = line.Enter(kind, tuple(map(str, cards)), tuple(map(str, entered)))
        notes = companion.apply(notes, move)
        # After a wrong button, play goes on from the line on the table, and not from the one on the screen.
        last = added[-1] if added else last
        unplayed = [card for card in unplayed if card not in added and card not in entered]
        if not notes.seen.alive:
            return companion.doubtful_entries(notes), wrong
    return None


def line_cases(hardest: int, slip: Slip, *, has_runs: bool) -> Iterator[Case]:
    rules, chance = ikyd.hypotheses(ikyd.load_deck("characters")), Random(0)
    secrets = [rule for rule in rules if rule.difficulty <= hardest]
    while True:
        if case := _line_case(rules, chance.choice(secrets), slip, has_runs=has_runs, chance=chance):
            yield case


def ring_cases(hardest: int) -> Iterator[Case]:
    """Random things are entered until no rule is left, and one is put on the wrong side of the ring."""
    deck, chance = ikyd.load_deck("things"), Random(0)
    (ring,) = rings_of(ikyd.hypotheses(deck), ["attribute"])
    companion = rings.RingsCompanion((ring,))
    secrets = [rule for rule in ring.rules if rule.difficulty <= hardest]
    while True:
        secret, wrong, notes = chance.choice(secrets), chance.randrange(EARLY), companion.start()
        clear = [thing for thing in deck if secret.fits(thing) is not None]
        for place, thing in enumerate(chance.sample(clear, MOST_ENTRIES)):
            notes = companion.apply(notes, rings.Enter(thing.name, secret.fits(thing) != (place == wrong)))
            if not notes.hypothesis_sets[0].alive:
                yield companion.doubtful_entries(notes, 0), wrong
                break


def shares(cases: Iterator[Case], count: int) -> tuple[float, float]:
    """Returns how often the wrong entry is named at all, and how often it is named first."""
    named = []
    for _case in range(count):
        entries, wrong = next(cases)
        places = [entry.place for entry in entries]
        named.append((wrong in places, places[:1] == [wrong]))
    return fmean(at_all for at_all, _first in named), fmean(first for _at_all, first in named)


def rows() -> Iterator[tuple[str, Iterator[Case]]]:
    for level, hardest in (("basic or easy", 2), ("any", 5)):
        for plays, has_runs in (("single cards", False), ("runs and trades too", True)):
            for who, slip in (("The Keeper", "keeper"), ("A wrong button", "button")):
                title = f"I Know…You Don't, {plays} | {level} | {who}"
                yield title, line_cases(hardest, slip, has_runs=has_runs)
    for level, hardest in (("easy", 1), ("any", 3)):
        yield f"The Attribute ring | {level} | Either", ring_cases(hardest)


if __name__ == "__main__":
    print("| Game | Secret | The slip | The wrong entry is named | It is named first |")
    print("|---|---|---|---|---|")
    for title, cases in rows():
        figures = shares(cases, int(sys.argv[1]) if sys.argv[1:] else 1000)
        print("|", title, "|", " | ".join(f"{share:.0%}" for share in figures), "|")
