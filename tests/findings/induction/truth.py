"""This works out what is so from the rules' formulas and the cards, with none of the engine's bitsets."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import combinations

from ikyd.rules.evaluation import answer

# Each rule's answers, by the rule's id. The rule is kept with them, so that its id is never reused.
_ANSWERS = {}


def says(rule, card, previous=None):
    _rule, answers = _ANSWERS.get(id(rule)) or _ANSWERS.setdefault(id(rule), (rule, {}))
    play = card.index, previous.index if previous and rule.looks_back else None
    if play not in answers:
        answers[play] = answer(rule.formula, card, previous)
    return answers[play]


def plays(clue):
    return list(zip(clue.cards, (clue.previous, *clue.cards), strict=False))


def says_of(rule, clue):
    answers = [says(rule, *play) for play in plays(clue)]
    if False in answers:
        return False
    return None if None in answers else True


def refutes(clue, rule):
    return says_of(rule, clue) is (not clue.fits)


def named(rule):
    return f"“{rule.label}”" if len(rule.label) <= 80 else f"“{rule.label[:79]}…”"


def names_just(words, rules):
    """Says whether the words quote each of the rules, and nothing else."""
    for name in map(named, rules):
        if name not in words:
            return False
        words = words.replace(name, "", 1)
    return "“" not in words


def size(rule, last=None):
    return sum(says(rule, card, last) is not False for card in rule.deck)


def next_plays(rules, last):
    """Returns each play that could be made, now or after other cards that one of the rules lets through."""
    deck = rules[0].deck
    ends = [last]
    if any(rule.looks_back for rule in rules):
        for end in ends:
            ends += [
                card
                for card in deck
                if card not in ends and all(says(rule, card, end) is not False for rule in rules)
            ]
    return [(card, end) for end in ends for card in deck]


def can_tell_apart(one, other, last):
    return any(
        {says(one, *play), says(other, *play)} == {True, False} for play in next_plays([one, other], last)
    )


def are_twins(one, other, last):
    return all(says(one, *play) == says(other, *play) for play in next_plays([one, other], last))


class Table:
    """A table is a list of rules, and the clues that have been given."""

    def __init__(self, rules, clues):
        self.rules = rules
        self.clues = tuple(clues)

    @cached_property
    def left(self):
        left = list(self.rules)
        for clue in self.clues:
            left = [rule for rule in left if not refutes(clue, rule)]
        return left

    @property
    def last(self):
        return next((clue.cards[0] for clue in reversed(self.clues) if clue.fits), None)

    def after(self, count):
        return Table(self.rules, self.clues[:count])

    def votes(self, card):
        last = self.last
        return [says(rule, card, last) for rule in self.left]

    def splits(self, card):
        return {True, False} <= set(self.votes(card))

    def felled_by(self, rule):
        return next((clue for clue in self.clues if refutes(clue, rule)), None)

    @property
    def is_open(self):
        """Says whether some card could yet tell two of the rules that are left apart."""
        return any(can_tell_apart(*pair, self.last) for pair in combinations(self.left, 2))

    def is_called(self, clue, name):
        return name in (f"clue {clue.number}", f"“{clue.cards[0].name}”")

    def chances(self, weights, sampling):
        """Returns each rule's exact probability."""
        shares = dict.fromkeys(self.rules, Fraction(0))
        examples = sum(clue.fits for clue in self.clues) if sampling == "strong" else 0
        for rule in self.left:
            shares[rule] = Fraction(weights[rule]) / max(1, size(rule)) ** examples
        total = sum(shares.values()) or 1
        return {rule: share / total for rule, share in shares.items()}


@dataclass(repr=False)
class Moment:
    """A moment is all that a sentence may be about. Each sentence uses only some of it."""

    # The table that the panel shows, the one that the step began with, and the one with every clue so far.
    shown: Table
    before: Table = None
    now: Table = None
    secret: object = None
    is_revealed: bool = False
    weights: dict = None
    step: object = None
    # What the student answered, or None if they asked to be shown.
    answer: object = None
    view: object = None
    figure: object = None
    # The rule, clue, card or group of tiles that the sentence is drawn beside.
    rule: object = None
    clue: object = None
    card: object = None
    group: object = None
    # The first mark of each step, for each time through the lesson.
    marks: list = None
    lesson: object = None

    @property
    def deck(self):
        return self.shown.rules[0].deck

    def __repr__(self):
        rules = [rule.text for rule in self.shown.rules[:12]]
        clues = [str(clue) for clue in (self.now or self.shown).clues]
        return f"{self.step} answered {self.answer}: {self.secret!r} in {rules}, {clues}, {self.rule!r}"
