"""These checks hold a review's words against figures that were worked out by hand."""

from dataclasses import dataclass, field
from math import log2

from tests.findings.checks import Checks
from tests.findings.games.by_hand import future, label, named

checks = Checks()
# This allows for sums that were added up in another order.
TINY = 1e-9


@dataclass
class MoveMade:
    """This move counts twins as one. `promises` has the bits of each test that was on offer."""

    before: list
    after: list
    who: str = ""
    expected: float | None = None
    promises: dict = field(default_factory=dict)
    was_safe: bool = False
    is_last: bool = False
    remark: str = ""
    # Whether the player did just what the hint said, and whether the move was at least as good by its measure.
    was_hinted: bool = False
    is_sound: bool = False
    # The counts after the move, with every twin counted.
    at_the_table: list = field(default_factory=list)

    @property
    def gained(self):
        return sum(log2(old / new) for old, new in zip(self.before, self.after, strict=True))

    @property
    def best(self):
        return max(self.promises.values(), default=0)

    @property
    def had_a_chance(self):
        return bool(self.promises) and not self.is_last and max(self.best, self.expected) > 0.5 - TINY

    @property
    def is_great(self):
        return self.had_a_chance and self.expected > 0.9 * self.best - TINY


@dataclass
class GamePlayed:
    """This is a whole game, with each secret's list of rules and what is left of it, twins and all."""

    moves: list
    lists: list = ()
    left: list = ()
    secrets: tuple = ()
    last: object = None

    @property
    def counts(self):
        return self.moves[-1].after

    @property
    def first_settled(self):
        """Returns the number of the move from which there was always one left for each secret."""
        settled = [set(move.after) == {1} for move in self.moves]
        first = settled.index(True)
        return first + 1 if all(settled[first:]) else None

    @property
    def found_the_secrets(self):
        pairs = zip(self.left, self.secrets, strict=True)
        return all(future(left[0], self.last) == future(secret, self.last) for left, secret in pairs)


checks.of("review-great", "review-great-question")(lambda move: move.is_great)
checks.of("review-good")(lambda move: move.had_a_chance and move.expected > 0.6 * move.best - TINY)
checks.of("review-sound")(lambda move: move.is_sound)
checks.of("review-with-twins")(lambda counts, count: counts.at_the_table == count > counts.here)
checks.of("review-safe")(lambda move: move.was_safe)
checks.of("review-weak-hand")(lambda move: move.best < move.expected + 0.1)
checks.of("review-no-test")(lambda move: max(move.before) > 1 and move.best < TINY)
checks.of("review-emptied-hand")(lambda move: move.is_last and move.remark == "That emptied the hand.")
checks.of("review-named-last-one")(lambda move: move.is_last and move.before == [1])
checks.of("review-named-by-luck")(lambda move, n: move.is_last and move.before == [n] and n > 1)
checks.of("review-unlucky")(lambda move: not move.is_last and move.gained < move.expected - 1 + TINY)


@checks.of("review-lucky")
def was_lucky(move):
    return move.gained > move.expected + 1 - TINY and "could have told more" not in move.remark


@checks.of("review-better-card", "review-better-question")
def could_have_told_more(move, card="", question=""):
    promise = move.promises[(card or question)[1:-1]]
    return not (move.is_last or move.is_sound) and promise > move.expected and promise > move.gained


def praised(game, who, *openings):
    """Counts a player's moves whose remarks, which have checks of their own, open in one of these ways."""
    return sum(move.remark.startswith(openings) for move in game.moves if move.who == who)


checks.of("review-tally-good")(lambda game, who, n: n == praised(game, who, "A great", "A good"))
checks.of("review-tally-great", "review-tally-of-them")(
    lambda game, who, n: n == praised(game, who, "A great")
)


@checks.of("review-tally-none")
def missed_a_test(game, who, number):
    move = game.moves[number - 1]
    return move.who == who and move.had_a_chance and not (move.is_great or move.is_sound)


checks.of("review-settled")(lambda game, number: game.first_settled == number)
checks.of("review-one-from-here")(lambda game: game.first_settled)
checks.of("review-first-known", "review-known-from-here")(
    lambda game: game.secrets and game.first_settled and game.found_the_secrets
)
checks.of("review-no-rule")(lambda game: game.counts == [0])
checks.of("review-unsettled")(lambda game, count: game.counts == [count] and count > 1)
checks.of("review-rings-empty")(lambda game, n: game.counts.count(0) == n > 0)
checks.of("review-rings-unsettled")(lambda game, n: sum(count > 1 for count in game.counts) == n > 0)
checks.of("review-twins")(lambda game: any(move.at_the_table != move.after for move in game.moves))


@checks.of("review-twins-as-one")
def differs_from_the_table(game, table, number, here):
    move = game.moves[number - 1]
    return sum(move.at_the_table) == table > here == sum(move.after)


@checks.of("review-last-twins")
def are_twins(game, rules):
    return any(
        len(left) > 1 and named(left, rules) == left and count == 1
        for left, count in zip(game.left, game.counts, strict=True)
    )


@checks.of("review-off-the-list")
def is_off_the_list(game, rule):
    def meaning(one):
        return [one.answers(before) for before in one.deck.cards[:72]]

    return any(
        label(secret) == rule and meaning(secret) not in map(meaning, rules)
        for secret, rules in zip(game.secrets, game.lists, strict=True)
    )


@checks.of("review-keeper-erred")
def went_against_the_secret(game):
    return any(
        secret in rules and secret not in left
        for secret, rules, left in zip(game.secrets, game.lists, game.left, strict=True)
    )


@checks.of("review-questions-taken")
def left_just_one(game, n):
    return game.first_settled == n and not game.moves[n - 1].is_last


@checks.of("review-named-early")
def was_named_early(game, number, left):
    return len(game.moves) == number and game.moves[-1].is_last and game.moves[-1].before == [left] != [1]


@checks.of("review-halving")
def halves(game, most):
    (total,) = game.moves[0].before
    return 2 ** (most - 1) < total <= 2**most


checks.of("review-card-known-from-here")(lambda game: game.moves[-1].before == [1])
