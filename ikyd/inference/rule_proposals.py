"""This module proposes rule cards for a deck that has none, and warns of rule cards that would play badly."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import combinations, islice, zip_longest
from math import floor, log10
from random import Random
from typing import NamedTuple, cast

from ikyd.common.bitsets import Answers, bitset_of
from ikyd.common.translation import N_, _, quoted
from ikyd.inference.spelling_proposals import literal_answer, literal_sorts, spelling_sorts
from ikyd.rules import syntax as s
from ikyd.rules.answering import Answering, Sorter
from ikyd.rules.cards import Blur, Card, Column, Number, written
from ikyd.rules.deck import Deck, RuleCard
from ikyd.rules.rule import Rule

# The most rule cards of each sort that are proposed.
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
    """An idea is a rule card that might be proposed, with its answers for the sample of cards."""

    card: RuleCard
    answers: Answers

    @property
    def share(self) -> float:
        return _share(self.answers)

    @property
    def family(self) -> str:
        return self.card.family or ""

    @property
    def difficulty(self) -> int:
        return self.card.difficulty or 0


def _share(answers: Answers) -> float:
    """Returns the share of yeses among the answers that are known."""
    known = (answers.yes | answers.no).bit_count()
    if not known:
        return 0.0
    return answers.yes.bit_count() / known


def _disagreements(one: Answers, other: Answers) -> int:
    """Returns the number of cards to which one rule says yes and the other no."""
    return ((one.yes & other.no) | (one.no & other.yes)).bit_count()


def _in_turns(sources: Iterable[Iterable[RuleCard]]) -> Iterator[RuleCard]:
    """Yields the first card of each source, then the second of each, and so on."""
    for turn in zip_longest(*sources):
        yield from (card for card in turn if card is not None)


class _Chooser:
    """A chooser gathers ideas that split the deck fairly, and that differ from each other."""

    def __init__(self, deck: Deck) -> None:
        self._deck = deck
        self.cards = Random(0).sample(deck.cards, _SAMPLE) if len(deck) > _SAMPLE else list(deck.cards)
        self._sorter = Sorter(self.cards)
        self.chosen: list[_Idea] = []

    def idea(self, card: RuleCard) -> _Idea:
        return _Idea(card, Answering(self._deck.rule(card.text).formula, self._sorter).after(None))

    def of_spelling(self, *, is_literal: bool) -> Iterator[_Idea]:
        """Yields ideas about how the cards' names are spelled. The sorts of test take turns."""
        names = [card.name for card in self.cards]
        sorts = literal_sorts(names) if is_literal else spelling_sorts(names)
        cards = ([RuleCard(text, "", _SPELLING, difficulty) for text in texts] for texts, difficulty in sorts)
        for card in _in_turns(cards):
            if is_literal:
                test = self._deck.rule(card.text).formula
                says = [literal_answer(test, name) for name in names]
                yield _Idea(card, Answers(bitset_of(says), bitset_of(one is False for one in says)))
            else:
                yield self.idea(card)

    def take(self, ideas: Iterable[_Idea], most: int, differing: int = 1) -> list[_Idea]:
        """Chooses up to `most` fair ideas, and returns them.

        Each must differ from every idea chosen before it on at least `differing` cards.
        """
        start = len(self.chosen)
        for idea in ideas:
            if self._is_fair(idea) and self._is_new(idea, differing):
                self.chosen.append(idea)
            if len(self.chosen) - start == most:
                break
        return self.chosen[start:]

    def _is_fair(self, idea: _Idea) -> bool:
        """Says whether an idea can judge half of the cards, and takes neither too few nor too many."""
        yes, no = idea.answers
        is_known = 2 * (yes | no).bit_count() >= len(self.cards)
        return is_known and LEAST_SHARE <= idea.share <= 1 - LEAST_SHARE

    def _is_new(self, idea: _Idea, differing: int) -> bool:
        return all(_disagreements(idea.answers, earlier.answers) >= differing for earlier in self.chosen)


def family_name(family: str, deck: Deck) -> str:
    """Returns what a screen calls a family of rule cards. An author's own name for one is left as it is."""
    if family in (_SPELLING, _PAIRS):
        return _(family)
    for column in deck.columns:
        if column.stored_wording.noun == family:
            # A heading needs no "entry under" to stand over a list.
            return column.wording.label if "“" in column.noun else column.noun
    return family


def proposals(
    deck: Deck, columns: Sequence[Column], *, of_spelling: bool, is_literal: bool = False
) -> list[RuleCard]:
    """Returns rule cards about these columns, about spelling if asked, and about two things at once.

    One test of a column is easy, a threshold or a count is harder, and a pair is hardest. A table that
    `is_literal` has rule cards that never change, even one such as "pages = 233" that just one card fits.
    """
    chooser = _Chooser(deck)
    # The columns take turns, so that the first few don't use up all the room.
    column_cards = _in_turns(_of_column(column, chooser.cards, is_literal) for column in columns)
    singles = chooser.take(map(chooser.idea, column_cards), MOST_OF_COLUMNS)
    families = {column.stored_wording.noun: place for place, column in enumerate(columns)}
    chooser.chosen.sort(key=lambda idea: families[idea.family])
    if of_spelling:
        most = max(MOST_OF_SPELLING, MOST_FOR_WORDS - 2 * len(singles))
        spelling = chooser.take(chooser.of_spelling(is_literal=is_literal), most)
        # Spelling goes into the pairs only if there are not two columns to pair.
        if len({idea.card.family for idea in singles}) < 2:
            singles += spelling
    # A pair that says nearly the same as one of its parts would only annoy.
    chooser.take(_pairs(singles), min(MOST_PAIRS, len(singles)), differing=max(1, len(chooser.cards) // 10))
    return [idea.card for idea in chooser.chosen]


def _of_column(column: Column, cards: Sequence[Card], of_lone_numbers: bool) -> Iterator[RuleCard]:
    """Yields rule cards that each test this one column, with the plainest first."""
    cell = s.Cell(column.name)
    name = s.spelled(cell)
    family = column.stored_wording.noun
    if column.kind == "yes/no":
        yield RuleCard(name, "", family, 1)
        yield RuleCard(f"not {name}", "", family, 2)
        return
    values = [card.cells[column.name] for card in cards]
    known = [value for value in values if value is not None]
    if column.kind == "text" and len(known) == len(column.values) > 3:
        return  # A translation or a description is another name for the card.
    counts = Counter(known)
    common = [value for value, count in counts.most_common(_PER_COLUMN) if count >= LEAST_SHARE * len(known)]
    if column.kind == "text" or (len(column.values) <= 6 and not column.blurs):
        for value in common:
            if column.kind == "text" or counts[value] > 1 or of_lone_numbers:
                yield RuleCard(s.spelled(s.Compare(cell, "=", s.Constant(value))), "", family, 1)
    if column.kind == "number" and len(counts) > 2:
        ordered = sorted(cast(list[Number], known))
        for share, sign in ((0.5, ">="), (0.3, "<"), (0.75, ">="), (0.5, "<")):
            threshold = _clear_threshold(ordered, share, column.blurs)
            if threshold is not None:
                yield RuleCard(f"{name} {sign} {written(threshold)}", "", family, 2)
    elif column.kind == "text" and len(column.values) > 2:
        if common:
            yield RuleCard(s.spelled(s.Compare(cell, "!=", s.Constant(common[0]))), "", family, 2)
        # Where no one value is common, two together may be.
        repeated = [value for value, count in counts.most_common(6) if count > 1]
        rarer = repeated[len(common) :]
        for pair in zip(rarer[::2], rarer[1::2], strict=False):
            yield RuleCard(s.spelled(s.OneOf(cell, pair)), "", family, 2)


def _clear_threshold(ordered: Sequence[Number], share: float, blurs: Sequence[Blur]) -> Number | None:
    """Returns a round threshold near this share of the values, with no rough number on both sides of it."""
    best = round_threshold(ordered, share)
    if not blurs:
        return best
    steps = islice(_round_steps(abs(Fraction(best)) or Fraction(1)), 6)
    for near in (best, *((best // step + way) * step for step in steps for way in (1, 0, -1))):
        is_near = abs(bisect_left(ordered, near) / len(ordered) - share) <= 0.2
        if is_near and not any(least <= near <= most for least, most in blurs):
            return near
    return None


def round_threshold(ordered: Sequence[Number], share: float) -> Number:
    """Returns the roundest number below which about this share of the values lie."""

    def value_at(share: float) -> Number:
        return ordered[min(len(ordered) - 1, int(len(ordered) * share))]

    low, middle, high = value_at(share - 0.1), value_at(share), value_at(share + 0.1)
    if low == high:
        return low
    are_whole = isinstance(low, int) and isinstance(high, int)
    for step in _round_steps(max(abs(Fraction(low)), abs(Fraction(high)))):
        if are_whole and step < 1:
            break
        below = middle // step * step
        for value in sorted((below, below + step), key=lambda multiple: abs(multiple - middle)):
            if low < value <= high:
                return value.numerator if value.denominator == 1 else value
    return high


def _round_steps(size: Fraction) -> Iterator[Fraction]:
    """Yields ever finer round steps for numbers of this size. For 340 they are 100, 50, 10, 5 and so on."""
    power = floor(log10(size.numerator) - log10(size.denominator))
    for digits in range(30):
        step = Fraction(10) ** (power - digits)
        yield step
        yield step / 2


class _Pair(NamedTuple):
    """A pair joins two ideas. Its `cost` is low if it splits the deck well and has easy parts."""

    idea: _Idea
    parts: tuple[_Idea, _Idea]
    cost: float


def _pairs(singles: Sequence[_Idea]) -> Iterator[_Idea]:
    """Yields ideas that join two others, with the best first. No part is in more than two of them."""
    positive = [idea for idea in singles if not idea.card.text.startswith("not ")]
    pairs: list[_Pair] = []
    for one, other in combinations(positive, 2):
        if _subject(one) != _subject(other):
            pairs += _joined(one, other)
    uses: Counter[_Idea] = Counter()
    for idea, parts, _cost in sorted(pairs, key=lambda pair: pair.cost):
        if all(uses[part] < 2 and _disagreements(idea.answers, part.answers) for part in parts):
            uses.update(parts)
            yield idea


def _subject(idea: _Idea) -> tuple[str | None, str]:
    """Returns what an idea tests, as far as its family and its first word tell."""
    return idea.card.family, idea.card.text.split(" ")[0]


def _joined(one: _Idea, other: _Idea) -> Iterator[_Pair]:
    """Yields the "and" and the "or" of two ideas. Each has its own aim for the share of cards that fit."""
    first, second = one.answers, other.answers
    both = Answers(first.yes & second.yes, first.no | second.no)
    either = Answers(first.yes | second.yes, first.no & second.no)
    for joint, answers, aim in (("and", both, 0.3), ("or", either, 0.55)):
        card = RuleCard(f"{one.card.text} {joint} {other.card.text}", "", _PAIRS, 3)
        cost = abs(_share(answers) - aim) + (one.difficulty + other.difficulty) / 20
        yield _Pair(_Idea(card, answers), (one, other), cost)


def rule_warnings(rules: Sequence[Rule]) -> list[str]:
    """Returns warnings of rules that every card fits or none does, and of rules that no card tells apart."""
    # A rule that looks back, or that can judge no card, is left alone.
    plain = [(rule, rule.answers(None)) for rule in rules if not rule.looks_back and any(rule.answers(None))]
    warnings = []
    for rule, answers in plain:
        if not answers.yes:
            warnings.append(_("No card fits {rule}.").format(rule=quoted(rule.label)))
        elif not answers.no:
            warnings.append(_("Every card fits {rule}.").format(rule=quoted(rule.label)))
    for (one, its_answers), (other, other_answers) in combinations(plain, 2):
        if not _disagreements(its_answers, other_answers):
            text = _("No card tells {one} from {other}.")
            warnings.append(text.format(one=quoted(one.label), other=quoted(other.label)))
    return warnings
