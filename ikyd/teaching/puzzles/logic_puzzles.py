"""Fresh puzzles in deduction, each with one solution and no needless clue."""

from collections.abc import Callable, Iterator, Sequence
from itertools import count, islice
from random import Random
from typing import NamedTuple

from ikyd.common.errors import IkydError
from ikyd.common.translation import _
from ikyd.inference.deduction.deductions import grade
from ikyd.inference.deduction.suspects import Suspects
from ikyd.rules import syntax as s
from ikyd.rules.cards import Card, Column, Value
from ikyd.rules.deck import Deck
from ikyd.rules.human_language import language, stored_language
from ikyd.rules.simple_tests import simple_tests
from ikyd.rules.world_form import Worlds
from ikyd.rules.worlds import KNAVE, KNIGHT, blocks_of, box, is_an_islander, worlds_deck
from ikyd.teaching.scenes.rule_lists import Worded, WrittenClue
from ikyd.teaching.steps.solve import Solve

PEOPLE = ("ann", "bo", "cy", "di", "ed")
_THINGS = {
    "pet": {"cat": "🐱", "dog": "🐶", "fish": "🐟", "rabbit": "🐰"},
    "snack": {"apple": "🍎", "cookie": "🍪", "pretzel": "🥨", "banana": "🍌"},
    "toy": {"ball": "⚽", "drum": "🥁", "kite": "🪁", "robot": "🤖"},
}
_MOST_TRIES, _MOST_OFFERED = 3000, 200
# It is stored with a puzzle, like the names above.
_VERB = "has the"


class LogicPuzzle(NamedTuple):
    secret: Card
    left: Suspects


def _pared(start: Suspects, secret: Card, offered: Iterator[s.Formula], most: int) -> LogicPuzzle | None:
    """Takes true clues until one card is left, and then drops each that the rest can do without."""
    alive, taken = start.start, []
    for formula in islice(offered, _MOST_OFFERED):
        rule = start.deck.rule_of(formula)
        yes, no = rule.answers(None)
        if yes >> secret.index & 1 and alive & no:
            alive &= ~no
            taken.append(rule)
        if alive.bit_count() == 1:
            break
    else:
        return None
    for one in taken[:]:
        others = start.start
        for rule in taken:
            if rule is not one:
                others &= ~rule.answers(None).no
        if others == alive:
            taken.remove(one)
    for rule in taken:
        start = start.told(rule)
    return LogicPuzzle(secret, start) if 2 <= len(taken) <= most else None


def _at_level(level: int | None, attempt: Callable[[], LogicPuzzle | None]) -> LogicPuzzle:
    for _try in range(_MOST_TRIES):
        if (found := attempt()) and (level is None or grade(found.left) == level):
            return found
    raise IkydError(_("No fresh puzzle can be made from these cards."))


def _as_written(puzzle: LogicPuzzle) -> LogicPuzzle:
    """Returns the puzzle with its clues in the words that a writer of puzzles would use."""
    left = puzzle.left.after(0)
    for clue in puzzle.left.clues:
        left = left.told(clue.rule, text=language().puzzle_clue(clue.rule.formula, left.deck))
    return LogicPuzzle(puzzle.secret, left)


def _card_clues(deck: Deck, level: int, chance: Random) -> Iterator[s.Formula]:
    tests = [rule.formula for rule in simple_tests(deck) if all(rule.answers(None)) and not deck.unseen(rule)]
    tests = [test for test in tests if not isinstance(test, s.IsKind)]
    for _try in range(_MOST_OFFERED if tests[1:] else 0):
        one, other = (s.Not(test) if chance.random() < 0.4 else test for test in chance.sample(tests, 2))
        form = chance.choice([1, level, level])
        if form == 1 or {*s.cells(one)} != {*s.cells(other)}:
            yield (one, s.Or((one, other)), s.Implies(one, other))[form - 1]


def who_puzzle(deck: Deck, level: int, chance: Random) -> LogicPuzzle:
    def attempt() -> LogicPuzzle | None:
        cards = chance.sample(deck.cards, min(len(deck), (12, 18, 24)[level - 1]))
        found = _pared(Suspects.of(deck, cards), cards[0], _card_clues(deck, level, chance), most=6)
        return found if found and len(found.left.clues) >= min(3, len(deck.columns) - 1) else None

    return _at_level(level, attempt)


def grid_worlds(people: int, topics: int) -> Worlds:
    things = {topic: [*values][:people] for topic, values in [*_THINGS.items()][:topics]}
    groups = {topic: [f"{who}_{topic}" for who in PEOPLE[:people]] for topic in things}
    pictures = {value: _THINGS[topic][value] for topic, values in things.items() for value in values}
    return Worlds(
        {name: [*things[topic]] for topic in things for name in groups[topic]},
        [*groups.values()],
        _VERB,
        pictures,
    )


def _grid_clues(deck: Deck, secret: Card, level: int, chance: Random) -> Iterator[s.Formula]:
    blocks = [block.columns for block in blocks_of(deck)]
    people = range(len(blocks[0]))

    def has(who: int, block: Sequence[Column]) -> Value:
        return secret.cells[block[who].name] or ""

    while True:
        (who, other), (ours, theirs) = chance.sample(people, 2), chance.sample(blocks, 2)
        mine, either = has(who, ours), sorted((who, other))
        kind = chance.choice(
            ["is", "not", "not", "with", "apart"]
            if level == 1
            else ["not", "or", "with", "apart", "apart", "neither"]
        )
        if kind == "is":
            yield box(ours[who], mine)
        elif kind == "not":
            yield s.Not(box(ours[other], mine))
        elif kind == "or":
            yield s.Or(tuple(box(ours[at], mine) for at in either))
        elif kind == "neither":
            third = chance.choice([at for at in people if at not in either])
            yield s.Not(s.Or((box(ours[who], has(other, ours)), box(theirs[who], has(third, theirs)))))
        else:
            thing = has(who if kind == "with" else other, theirs)
            together = s.Or(tuple(s.And((box(ours[at], mine), box(theirs[at], thing))) for at in people))
            yield together if kind == "with" else s.Not(together)


def grid_puzzle(level: int, chance: Random) -> LogicPuzzle:
    deck = worlds_deck(grid_worlds(*((3, 2), (4, 2), (4, 3))[level - 1]))

    def attempt() -> LogicPuzzle | None:
        secret = chance.choice(deck.cards)
        return _pared(
            Suspects.of(deck), secret, _grid_clues(deck, secret, level, chance), most=(5, 8, 11)[level - 1]
        )

    return _as_written(_at_level(level, attempt))


def _claim(speaker: Column, everyone: Sequence[Column], chance: Random) -> s.Formula:
    one, other = sorted(chance.sample(everyone, 2), key=lambda who: who is speaker)
    kind, second = chance.choice([KNIGHT, KNAVE]), chance.choice([KNIGHT, KNAVE])
    number = chance.randrange(1, len(everyone))
    same = s.Compare(box(one, kind).term, "=", box(other, kind).term)
    sides = [
        [box(who, KNIGHT if at >> n & 1 else KNAVE) for n, who in enumerate(everyone)]
        for at in range(1 << len(everyone))
        if at.bit_count() == number
    ]
    claims: list[s.Formula] = [
        box(one, kind),
        s.And((box(one, kind), box(other, kind))),
        s.Or((box(one, kind), box(other, second))),
        same,
        s.Not(same),
        s.Implies(box(one, kind), box(other, second)),
        s.Or(tuple(s.And(tuple(side)) for side in sides)),
    ]
    return chance.choice(claims)


def knights_puzzle(level: int, chance: Random) -> LogicPuzzle:
    deck = worlds_deck(Worlds({who: [KNIGHT, KNAVE] for who in PEOPLE[: (3, 3, 4)[level - 1]]}))

    def clues(secret: Card) -> Iterator[s.Formula]:
        """Each islander speaks once."""
        for speaker in deck.columns:
            for formula in (_claim(speaker, deck.columns, chance) for _n in count()):
                if deck.rule_of(said := s.Iff(box(speaker, KNIGHT), formula)).fits(secret):
                    yield said
                    break

    def attempt() -> LogicPuzzle | None:
        secret = chance.choice(deck.cards)
        return _pared(Suspects.of(deck), secret, clues(secret), most=len(deck.columns))

    return _as_written(_at_level(level, attempt))


def solving_step(left: Suspects) -> Solve:
    return Solve([Worded(clue.rule.text, clue.text) for clue in left.clues])


def stored_solving_step(left: Suspects) -> Solve:
    """Returns the same step with its clues in the stored language."""
    told: list[WrittenClue] = []
    for clue in left.clues:
        text = stored_language().puzzle_clue(clue.rule.formula, left.deck) if clue.text else ""
        told.append(Worded(clue.rule.text, text))
    return Solve(told)


def puzzle_like(left: Suspects, chance: Random) -> LogicPuzzle:
    """A fresh one of the same kind."""
    deck = left.deck
    if not deck.worlds:
        return who_puzzle(deck, 1, chance)
    if deck.worlds.distinct:
        return grid_puzzle(1 if len(deck) < 100 else 2, chance)
    if all(map(is_an_islander, deck.columns)):
        return knights_puzzle(2, chance)
    return _at_level(
        None,
        lambda: _pared(Suspects.of(deck), chance.choice(deck.cards), _card_clues(deck, 3, chance), most=8),
    )
