"""This module makes fresh puzzles about a secret card, each with one solution and no needless clue."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from random import Random
from typing import NamedTuple

from ikyd.common.errors import IkydError
from ikyd.common.translation import _
from ikyd.inference.deduction.deductions import grade
from ikyd.inference.deduction.suspects import Suspects
from ikyd.rules import syntax as s
from ikyd.rules.cards import Card, Column
from ikyd.rules.deck import Deck
from ikyd.rules.human_language import language, stored_language
from ikyd.rules.simple_tests import simple_tests
from ikyd.rules.world_form import Worlds
from ikyd.rules.worlds import KNAVE, KNIGHT, box, is_an_islander, worlds_deck
from ikyd.teaching.scenes.rule_lists import Worded, WrittenClue
from ikyd.teaching.steps.solve import Solve

PEOPLE = ("ann", "bo", "cy", "di", "ed")
# The most puzzles to try, and the most clues to consider for each.
_MOST_TRIES = 3000
_MOST_OFFERED = 200


class LogicPuzzle(NamedTuple):
    """A logic puzzle is a secret card, and suspects whose clues leave only that card."""

    secret: Card
    left: Suspects


def _pared(start: Suspects, secret: Card, offered: Iterator[s.Formula], most: int) -> LogicPuzzle | None:
    """Takes true clues until one card is left, and then drops each that the rest can do without.

    It returns None if the clues run out, or if the puzzle would have fewer than two or more than `most`.
    """
    alive = start.start
    taken = []
    for formula in islice(offered, _MOST_OFFERED):
        rule = start.deck.rule_of(formula)
        yes, no = rule.answers(None)
        is_true = yes >> secret.index & 1
        if is_true and alive & no:
            alive &= ~no
            taken.append(rule)
        if alive.bit_count() == 1:
            break
    else:
        return None
    for candidate in list(taken):
        left_without_it = start.start
        for rule in taken:
            if rule is not candidate:
                left_without_it &= ~rule.answers(None).no
        if left_without_it == alive:
            taken.remove(candidate)
    left = start
    for rule in taken:
        left = left.told(rule)
    return LogicPuzzle(secret, left) if 2 <= len(taken) <= most else None


def _at_level(level: int | None, attempt: Callable[[], LogicPuzzle | None]) -> LogicPuzzle:
    """Returns the first puzzle that `attempt` makes at this level, or at any level if that is None."""
    for _try in range(_MOST_TRIES):
        puzzle = attempt()
        if puzzle and (level is None or grade(puzzle.left) == level):
            return puzzle
    raise IkydError(_("No fresh puzzle can be made from these cards."))


def _as_written(puzzle: LogicPuzzle) -> LogicPuzzle:
    """Returns the puzzle with its clues in the words that a writer of puzzles would use."""
    left = puzzle.left.after(0)
    for clue in puzzle.left.clues:
        left = left.told(clue.rule, text=language().puzzle_clue(clue.rule.formula, left.deck))
    return LogicPuzzle(puzzle.secret, left)


def _card_clues(deck: Deck, level: int, chance: Random) -> Iterator[s.Formula]:
    """Yields random statements about a card, true or not. Level 2 adds "or", and level 3 adds "if"."""
    tests = []
    for rule in simple_tests(deck):
        splits_the_deck = all(rule.answers(None))
        if splits_the_deck and not deck.unseen(rule) and not isinstance(rule.formula, s.IsKind):
            tests.append(rule.formula)
    if len(tests) < 2:
        return
    for _try in range(_MOST_OFFERED):
        first, second = (s.Not(test) if chance.random() < 0.4 else test for test in chance.sample(tests, 2))
        form = chance.choice([1, level, level])
        if form == 1:
            yield first
        elif set(s.cells(first)) != set(s.cells(second)):
            yield s.Or((first, second)) if form == 2 else s.Implies(first, second)


def who_puzzle(deck: Deck, level: int, chance: Random) -> LogicPuzzle:
    """Returns a puzzle whose suspects are some of the deck's cards."""
    suspect_count = min(len(deck), (12, 18, 24)[level - 1])
    fewest_clues = min(3, len(deck.columns) - 1)

    def attempt() -> LogicPuzzle | None:
        cards = chance.sample(deck.cards, suspect_count)
        puzzle = _pared(Suspects.of(deck, cards), cards[0], _card_clues(deck, level, chance), most=6)
        return puzzle if puzzle and len(puzzle.left.clues) >= fewest_clues else None

    return _at_level(level, attempt)


def _exactly(knights: int, everyone: Sequence[Column]) -> s.Formula:
    """Returns the claim that just this many of the islanders are knights."""
    cases = []
    for bitset in range(1 << len(everyone)):
        if bitset.bit_count() == knights:
            roles = [box(who, KNIGHT if bitset >> at & 1 else KNAVE) for at, who in enumerate(everyone)]
            cases.append(s.And(tuple(roles)))
    return s.Or(tuple(cases))


def _claim(speaker: Column, everyone: Sequence[Column], chance: Random) -> s.Formula:
    """Returns a random thing for an islander to say, true or not."""
    # A speaker who is one of the two comes second.
    first, second = sorted(chance.sample(everyone, 2), key=lambda who: who is speaker)
    role = chance.choice([KNIGHT, KNAVE])
    second_role = chance.choice([KNIGHT, KNAVE])
    knights = chance.randrange(1, len(everyone))
    same = s.Compare(box(first, role).term, "=", box(second, role).term)
    claims: list[s.Formula] = [
        box(first, role),
        s.And((box(first, role), box(second, role))),
        s.Or((box(first, role), box(second, second_role))),
        same,
        s.Not(same),
        s.Implies(box(first, role), box(second, second_role)),
        _exactly(knights, everyone),
    ]
    return chance.choice(claims)


def knights_puzzle(level: int, chance: Random) -> LogicPuzzle:
    """Returns a puzzle about islanders, where knights tell the truth and knaves lie."""
    islanders = PEOPLE[: (3, 3, 4)[level - 1]]
    deck = worlds_deck(Worlds({who: [KNIGHT, KNAVE] for who in islanders}))

    def clues(secret: Card) -> Iterator[s.Formula]:
        """Yields one clue for each islander: something that they could say in the secret world."""
        for speaker in deck.columns:
            while True:
                clue = s.Iff(box(speaker, KNIGHT), _claim(speaker, deck.columns, chance))
                if deck.rule_of(clue).fits(secret):
                    yield clue
                    break

    def attempt() -> LogicPuzzle | None:
        secret = chance.choice(deck.cards)
        return _pared(Suspects.of(deck), secret, clues(secret), most=len(deck.columns))

    return _as_written(_at_level(level, attempt))


def solving_step(left: Suspects) -> Solve:
    """Returns a step that gives all the clues of these suspects, and asks for the solution."""
    return Solve([Worded(clue.rule.text, clue.text) for clue in left.clues])


def stored_solving_step(left: Suspects) -> Solve:
    """Returns the step that `solving_step` does, but with its clues in the stored language."""
    told: list[WrittenClue] = []
    for clue in left.clues:
        text = stored_language().puzzle_clue(clue.rule.formula, left.deck) if clue.text else ""
        told.append(Worded(clue.rule.text, text))
    return Solve(told)


def puzzle_like(left: Suspects, chance: Random) -> LogicPuzzle:
    """Returns a fresh puzzle of the same kind as the one that has these suspects."""
    deck = left.deck
    if not deck.worlds:
        return who_puzzle(deck, 1, chance)
    if all(map(is_an_islander, deck.columns)):
        return knights_puzzle(2, chance)

    def attempt() -> LogicPuzzle | None:
        secret = chance.choice(deck.cards)
        return _pared(Suspects.of(deck), secret, _card_clues(deck, 3, chance), most=8)

    return _at_level(None, attempt)
