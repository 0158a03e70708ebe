"""Proposes rule cards for a deck that has none, and warns of rule cards that would play badly."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import chain, combinations, zip_longest
from math import floor, log10
from random import Random
from typing import NamedTuple, cast

from ikyd.common.bitsets import Answers
from ikyd.common.translation import N_, _, quoted
from ikyd.rules import syntax as s
from ikyd.rules import words
from ikyd.rules.answering import Answering, Sorter
from ikyd.rules.cards import NAME, Card, Column, Number, shown
from ikyd.rules.deck import Deck, RuleCard
from ikyd.rules.rule import Rule

MOST_OF_COLUMNS, MOST_OF_SPELLING, MOST_PAIRS = 36, 8, 16
# A list of words has only spelling to go by.
MOST_FOR_WORDS = 24
# At least this share of the cards must fit a rule, and at least this share must not.
LEAST_SHARE = 0.12
# A larger deck's rules are judged on this many of its cards, so that proposing takes the same time at any
# size.
_SAMPLE = 1000
_PER_COLUMN = 5
# A rule card's family is stored with its deck, so these are translated only when they are shown.
_SPELLING, _PAIRS = N_("spelling"), N_("two things at once")


class _Idea(NamedTuple):
    card: RuleCard
    answers: Answers

    @property
    def share(self) -> float:
        return _share(self.answers)


def _share(answers: Answers) -> float:
    return answers.yes.bit_count() / ((answers.yes | answers.no).bit_count() or 1)


def _can_be_told_apart(one: Answers, other: Answers) -> bool:
    return bool(one.yes & other.no or one.no & other.yes)


class _Chooser:
    def __init__(self, deck: Deck) -> None:
        self._deck = deck
        self.cards = Random(0).sample(deck.cards, _SAMPLE) if len(deck) > _SAMPLE else list(deck.cards)
        self._sorter = Sorter(self.cards)
        self.chosen: list[_Idea] = []

    def idea(self, card: RuleCard) -> _Idea:
        return _Idea(card, Answering(self._deck.rule(card.text).formula, self._sorter).after(None))

    def take(self, ideas: Iterable[_Idea], most: int, differing: int = 1) -> list[_Idea]:
        """Each must differ from those chosen before it on `differing` cards."""
        start = len(self.chosen)
        for idea in ideas:
            yes, no = idea.answers
            is_known = 2 * (yes | no).bit_count() >= len(self.cards)
            is_fair = LEAST_SHARE <= idea.share <= 1 - LEAST_SHARE and is_known
            if is_fair and all(
                (yes & one.answers.no | no & one.answers.yes).bit_count() >= differing for one in self.chosen
            ):
                self.chosen.append(idea)
            if len(self.chosen) - start == most:
                break
        return self.chosen[start:]


def family_name(family: str, deck: Deck) -> str:
    """Returns what a screen calls a family of rule cards. An author's own name for one is left as it is."""
    if family in (_SPELLING, _PAIRS):
        return _(family)
    return next((column.noun for column in deck.columns if column.stored_wording.noun == family), family)


def proposals(deck: Deck, columns: Sequence[Column], *, of_spelling: bool) -> list[RuleCard]:
    """One test of a column is easy, a threshold or a count is harder, and a pair is hardest."""
    chooser = _Chooser(deck)
    # The columns take turns, so that the first few don't use up all the room.
    turns = zip_longest(*(_of_column(column, chooser.cards) for column in columns))
    singles = chooser.take(map(chooser.idea, filter(None, chain.from_iterable(turns))), MOST_OF_COLUMNS)
    order = {column.stored_wording.noun: place for place, column in enumerate(columns)}
    chooser.chosen.sort(key=lambda idea: order[idea.card.family or ""])
    if of_spelling:
        most = max(MOST_OF_SPELLING, MOST_FOR_WORDS - 2 * len(singles))
        spelling = chooser.take(map(chooser.idea, _of_spelling(chooser.cards)), most)
        singles = singles if len({idea.card.family for idea in singles}) > 1 else singles + spelling
    # A pair that says nearly the same as one of its parts would only annoy.
    chooser.take(_pairs(singles), min(MOST_PAIRS, len(singles)), differing=max(1, len(chooser.cards) // 10))
    return [idea.card for idea in chooser.chosen]


def _of_column(column: Column, cards: Sequence[Card]) -> Iterator[RuleCard]:
    name, family = s.spelled(s.Cell(column.name)), column.stored_wording.noun
    known = [value for card in cards if (value := card.cells[column.name]) is not None]
    common = [
        value for value, count in Counter(known).most_common(_PER_COLUMN) if count >= LEAST_SHARE * len(known)
    ]
    if column.kind == "yes/no":
        yield RuleCard(name, "", family, 1)
        yield RuleCard(f"not {name}", "", family, 2)
        return
    if column.kind == "text" and len(known) == len(column.values) > 3:
        return  # A translation or a description is another name for the card.
    if column.kind == "text" or len(column.values) <= 6:
        for value in common:
            yield RuleCard(s.spelled(s.Compare(s.Cell(column.name), "=", s.Constant(value))), "", family, 1)
    if column.kind == "number" and len(set(known)) > 2:
        ordered = sorted(cast(list[Number], known))
        for share, sign in ((0.5, ">="), (0.3, "<"), (0.75, ">="), (0.5, "<")):
            yield RuleCard(f"{name} {sign} {shown(round_threshold(ordered, share))}", "", family, 2)
    elif column.kind == "text" and len(column.values) > 2:
        for value in common[:1]:
            yield RuleCard(s.spelled(s.Compare(s.Cell(column.name), "!=", s.Constant(value))), "", family, 2)
        # Where no one value is common, two together may be.
        ranked = [value for value, count in Counter(known).most_common(6) if count > 1]
        for pair in zip(ranked[len(common) :: 2], ranked[len(common) + 1 :: 2], strict=False):
            yield RuleCard(s.spelled(s.OneOf(s.Cell(column.name), pair)), "", family, 2)


def round_threshold(ordered: Sequence[Number], share: float) -> Number:
    """The roundest number below which about this share of the values lie."""
    low, middle, high = (
        ordered[min(len(ordered) - 1, int(len(ordered) * (share + by)))] for by in (-0.1, 0, 0.1)
    )
    if low == high:
        return low
    size = max(abs(Fraction(low)), abs(Fraction(high)))
    power = floor(log10(size.numerator) - log10(size.denominator))
    for digits in range(30):
        for step in (Fraction(10) ** (power - digits), Fraction(10) ** (power - digits) / 2):
            is_apt = step >= 1 or not (isinstance(low, int) and isinstance(high, int))
            for value in sorted(
                (middle // step * step, (middle // step + 1) * step), key=lambda one: abs(one - middle)
            ):
                if is_apt and low < value <= high:
                    return value.numerator if value.denominator == 1 else value
    return high


def _of_spelling(cards: Sequence[Card]) -> Iterator[RuleCard]:
    spelled = [letters for card in cards if (letters := words.letters(card.name))]
    if not spelled:
        return
    family, lengths = _SPELLING, sorted(map(len, spelled))

    def commonest(letters: Iterable[str], test: str, difficulty: int) -> list[RuleCard]:
        found = [letter for letter, _count in Counter(letters).most_common(8)]
        return [RuleCard(test.format(s.word(letter)), "", family, difficulty) for letter in found]

    middle = lengths[len(lengths) // 2]
    counts = [
        f"letters({NAME}) {test}"
        for test in (f"<= {middle - 1}", f">= {middle + 1}", f"= {middle}", f"<= {middle}")
    ]
    of_vowels = [f"{end}({NAME}) in (a, e, i, o, u)" for end in ("first", "last")] + [
        f"vowels({NAME}) {test}" for test in ("= 1", "= 2", ">= 3")
    ]
    is_latin = all(letters[0].isascii() for letters in spelled)
    turns = zip_longest(
        commonest((letters[0] for letters in spelled), f"first({NAME}) = {{}}", 1),
        [RuleCard(text, "", family, 1) for text in counts],
        commonest((letters[-1] for letters in spelled), f"last({NAME}) = {{}}", 1),
        commonest(
            (letter for letters in spelled for letter in dict.fromkeys(letters)), f"{NAME} contains {{}}", 2
        ),
        [
            RuleCard(text, "", family, 2)
            for text in (f"doubles({NAME}) >= 1", *of_vowels * is_latin, f"repeats({NAME}) = 0")
        ],
    )
    yield from filter(None, chain.from_iterable(turns))


def _pairs(singles: Sequence[_Idea]) -> Iterator[_Idea]:
    """Those nearest to an even split come first, and no part is in more than two."""
    found = []
    for one, other in combinations([idea for idea in singles if not idea.card.text.startswith("not ")], 2):
        if (
            one.card.text.split(" ")[0] != other.card.text.split(" ")[0]
            or one.card.family != other.card.family
        ):
            a, b = one.answers, other.answers
            for joint, answers in (
                ("and", Answers(a.yes & b.yes, a.no | b.no)),
                ("or", Answers(a.yes | b.yes, a.no & b.no)),
            ):
                card = RuleCard(f"{one.card.text} {joint} {other.card.text}", "", _PAIRS, 3)
                aim = 0.3 if joint == "and" else 0.55
                hardness = (one.card.difficulty or 0) + (other.card.difficulty or 0)
                found.append((abs(_share(answers) - aim) + hardness / 20, _Idea(card, answers), (one, other)))
    uses: Counter[_Idea] = Counter()
    for _distance, idea, parts in sorted(found, key=lambda one: one[0]):
        if all(uses[part] < 2 and _can_be_told_apart(idea.answers, part.answers) for part in parts):
            uses.update(parts)
            yield idea


def rule_warnings(rules: Sequence[Rule]) -> list[str]:
    """Of rules that no card tells apart, and of rules that every card or none fits."""
    plain = [(rule, rule.answers(None)) for rule in rules if not rule.looks_back and any(rule.answers(None))]
    found = [
        (_("No card fits {rule}.") if answers.no else _("Every card fits {rule}.")).format(
            rule=quoted(rule.label)
        )
        for rule, answers in plain
        if not (answers.yes and answers.no)
    ]
    return found + [
        _("No card tells {one} from {other}.").format(one=quoted(one.label), other=quoted(other.label))
        for (one, a), (other, b) in combinations(plain, 2)
        if not _can_be_told_apart(a, b)
    ]
