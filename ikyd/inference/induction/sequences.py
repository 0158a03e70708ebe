"""This module finds sequences of clues that teach a secret, by leaving only it and its twins."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from ikyd.common.bitsets import bitset_of, members
from ikyd.common.display import Displayable
from ikyd.common.errors import IkydError
from ikyd.common.giving_way import give_way
from ikyd.common.translation import _, ngettext, quoted
from ikyd.inference.induction.clues import Clue
from ikyd.inference.induction.reasons import says_of
from ikyd.inference.induction.survivors import Survivors
from ikyd.inference.induction.twins import can_refute
from ikyd.inference.set_cover import smallest_cover
from ikyd.rules.cards import Card
from ikyd.rules.rule import Rule

# Beyond this many rules, or this many positions in the search, a sequence is greedy.
_MOST_RULES, _MOST_POSITIONS = 1000, 400_000
_A_FEW = 3


@dataclass(frozen=True, repr=False)
class Teaching(Displayable):
    """A teaching is a sequence of clues for a secret, with the hypotheses that are left `after` them."""

    clues: tuple[Clue, ...]
    after: Survivors
    # "shortest" is proved. The others are "greedy" and "gentle".
    method: str
    # Whether the secret is among the hypotheses.
    is_listed: bool

    @property
    def summary(self) -> str:
        methods = {
            "shortest": _("No shorter sequence exists."),
            "greedy": _("Found greedily, so a shorter sequence may exist."),
            "gentle": _("Each removes only a few rules, where a card allows it."),
        }
        sentences = []
        if not self.is_listed:
            sentences.append(_("The secret is not on the list, so the clues can’t leave it."))
        sentences.append(ngettext("{n} clue.", "{n} clues.", len(self.clues)).format(n=len(self.clues)))
        sentences.append(methods[self.method])
        return " ".join(sentences)

    def __repr__(self) -> str:
        return "\n".join([self.summary, *(f"  {clue.number}. {clue}" for clue in self.clues)])


class Effect(NamedTuple):
    """An effect is a true clue, with the bitset of rules that it `refutes` and the line's new `last` card."""

    card: Card
    fits: bool
    refutes: int
    last: Card | None


class Teacher:
    """A teacher knows the secret, and chooses clues that remove its rivals."""

    def __init__(self, seen: Survivors, secret: Rule) -> None:
        self._seen = seen
        self._secret = secret
        self._looks_back = secret.looks_back or seen.space.looks_back

    def steps(self, last: Card | None) -> Iterator[Effect]:
        """Yields every true clue that could come next. Where order doesn't matter, `last` stays as it is."""
        all_votes = self._seen.space.all_votes(last)
        # A card after itself is a last resort, as a real deck has only one.
        for card in sorted(self._seen.deck, key=lambda card: card is last):
            fits = self._secret.verdict(card, last)
            if fits is None:
                continue
            votes = all_votes[card.index]
            refutes = votes.no if fits else votes.yes
            new_last = card if fits and self._looks_back else last
            yield Effect(card, fits, refutes, new_last)

    def _is_dead_end(self, last: Card | None) -> bool:
        """Says whether the secret lets no card follow this one."""
        return self._looks_back and last is not None and not self._secret.answers(last).yes

    def one_by_one(self, *, gentle: bool) -> list[Effect]:
        """Returns clues that are chosen one at a time, until no clue can remove a rule.

        Each is the clue that removes the most rules or, if `gentle`, the nearest to a few.
        """
        path: list[Effect] = []
        alive, last = self._seen.alive, self._seen.last
        while nearest := self._nearest_useful(alive, last):
            way, useful = nearest
            step = self._best_step(useful, alive, gentle=gentle)
            path += [*way, step]
            alive &= ~step.refutes
            last = step.last
        return path

    def _best_step(self, useful: list[Effect], alive: int, *, gentle: bool) -> Effect:
        """Returns the step that removes most rules, or nearest to a few. It avoids dead ends if it can."""
        aim = max(_A_FEW, alive.bit_count() // 20) if gentle else alive.bit_count()

        def distance(step: Effect) -> tuple[int, bool]:
            removed = (step.refutes & alive).bit_count()
            # In a tie, a yes is better than a no.
            return abs(aim - removed), not step.fits

        open_ended = [step for step in useful if not self._is_dead_end(step.last)]
        return min(open_ended or useful, key=distance)

    def _nearest_useful(self, alive: int, last: Card | None) -> tuple[list[Effect], list[Effect]] | None:
        """Finds the nearest end of the line after which some clues would remove a rule.

        It returns the clues that lead there, and the useful clues that could come next.
        """
        ways: list[tuple[Card | None, list[Effect]]] = [(last, [])]
        cards, space = self._seen.deck.cards, self._seen.space
        unreached = (1 << len(cards)) - 1 if self._looks_back else 0
        if last:
            unreached &= ~(1 << last.index)
        rivals = None if space.is_generated else [space.rules[place] for place in members(alive)]
        # The list grows as it is read, so the search goes breadth first.
        for end, way in ways:
            give_way()
            # To list every step from every end would take work by the square of the deck.
            may_help = rivals is None or any(self._may_fall(rival, end) for rival in rivals)
            if may_help:
                useful = [step for step in self.steps(end) if step.refutes & alive]
                if useful:
                    return way, useful
            reached = unreached & self._taken(end)
            unreached ^= reached
            # None of these steps removes a rule that is left, or the search would have ended.
            for place in members(reached):
                card = cards[place]
                ways.append((card, [*way, Effect(card, fits=True, refutes=0, last=card)]))
        return None

    def _taken(self, end: Card | None) -> int:
        """Returns the bitset of the cards to which the Keeper would say yes."""
        truth = self._secret.answers(end)
        if end is None and self._secret.looks_back:
            # Any card that the secret doesn't refuse can start the line.
            return ~truth.no
        return truth.yes

    def _may_fall(self, rival: Rule, end: Card | None) -> bool:
        """Says whether some true clue would remove a rival, when the line ends in this card."""
        truth, guessed = self._secret.answers(end), rival.answers(end)
        return bool(guessed.no & self._taken(end) or guessed.yes & truth.no)

    def shortest(self, to_beat: list[Effect]) -> list[Effect] | None:
        """Returns a shortest sequence, given a greedy one, or None if it can't prove one in time."""
        if self._looks_back:
            return _LineSearch(self, self._seen, self._secret).shortest(to_beat)
        steps = list(self.steps(self._seen.last))
        wanted = 0
        for step in to_beat:
            wanted |= step.refutes & self._seen.alive
        cover = smallest_cover(wanted, [step.refutes for step in steps])
        if not cover.is_smallest:
            return None
        return sorted((steps[place] for place in cover.places), key=lambda step: not step.fits)


# The positions that some number of clues can reach. Under the line's last card and then the bitset of the
# rivals that are left, each has the clues that lead to it.
_Level = dict[Card | None, dict[int, list[Effect]]]


class _LineSearch:
    """This searches for the shortest sequence where order matters.

    It goes breadth first, over the line's last card and the rivals that can still be told from the secret.
    """

    def __init__(self, teacher: Teacher, seen: Survivors, secret: Rule) -> None:
        self._teacher = teacher
        self._seen = seen
        self._secret = secret
        self._endless = _endless_cards(secret)
        self._budget = _MOST_POSITIONS
        # Each of these three remembers its answers for the length of the search.
        self._rivals = cache(self._find_rivals)
        self._moves = cache(self._find_moves)
        self._enders = cache(self._find_enders)

    def shortest(self, to_beat: list[Effect]) -> list[Effect] | None:
        seen = self._seen
        is_complete = not self._left_by(to_beat)
        # If the greedy sequence ran into a dead end, a longer one may be needed.
        longest = len(to_beat) - 1 if is_complete else len(to_beat) + _A_FEW
        level: _Level = {seen.last: {seen.alive & self._rivals(seen.last): []}}
        for length in range(1, longest + 1):
            path = self._finished(level)
            if path is not None:
                return path
            if length < longest:
                following = self._following(level)
                if following is None:
                    return None
                level = following
        return to_beat if is_complete else None

    def _left_by(self, path: list[Effect]) -> int:
        """Returns the bitset of the rivals that are left at the end of a path."""
        last = path[-1].last if path else self._seen.last
        left = self._seen.alive & self._rivals(last)
        for step in path:
            left &= ~step.refutes
        return left

    def _finished(self, level: _Level) -> list[Effect] | None:
        """Returns a path that leaves no rival, if one is at most a single clue beyond this level."""
        enders = self._enders
        for last, positions in level.items():
            for left, path in positions.items():
                if not left:
                    return path
                finishing = -1  # It begins with every bit set.
                for rival in members(left):
                    finishing &= enders(last, rival)
                    if not finishing:
                        break
                if finishing:
                    step, _spared = self._moves(last)[next(members(finishing))]
                    return [*path, step]
        return None

    def _following(self, level: _Level) -> _Level | None:
        """Returns the positions that one more clue can reach, or None if the budget runs out."""
        following: _Level = {}
        for last, positions in level.items():
            moves = self._moves(last)
            for left, path in _undominated(positions):
                self._budget -= len(moves)
                if self._budget < 0:
                    return None
                for step, spared in moves:
                    following.setdefault(step.last, {}).setdefault(left & spared, [*path, step])
        return following

    def _find_rivals(self, last: Card | None) -> int:
        """Returns the bitset of the rules that true clues could still remove after this card."""
        # On the way into a dead end rules only seem to be twins, which teaches nothing.
        end = last if last and self._endless >> last.index & 1 else self._seen.last
        return bitset_of(can_refute(self._secret, rule, end) for rule in self._seen.space.rules)

    def _find_moves(self, last: Card | None) -> list[tuple[Effect, int]]:
        """Returns each clue that could follow this card, with the bitset of the rivals that it spares."""
        return [(step, self._rivals(step.last) & ~step.refutes) for step in self._teacher.steps(last)]

    def _find_enders(self, last: Card | None, rival: int) -> int:
        """Returns the bitset of the moves after this card that don't spare the rule at place `rival`."""
        return bitset_of(not spared >> rival & 1 for _step, spared in self._moves(last))


def _endless_cards(secret: Rule) -> int:
    """Returns the bitset of the cards after which the line can go on for ever."""
    endless = (1 << len(secret.deck)) - 1
    while True:
        still_endless = bitset_of(secret.answers(card).yes & endless for card in secret.deck)
        if still_endless == endless:
            return endless
        endless = still_endless


def _undominated(positions: dict[int, list[Effect]]) -> Iterator[tuple[int, list[Effect]]]:
    """Yields the positions worth going on from. One with all of another's rivals and more can't do better."""
    kept: list[int] = []
    for left in sorted(positions, key=int.bit_count):
        if not any(fewer & left == fewer for fewer in kept):
            kept.append(left)
            yield left, positions[left]


def teach(seen: Survivors, secret: Rule, *, gentle: bool) -> Teaching:
    """Returns clues that leave only the secret and its twins, and refuses a secret that a clue refutes."""
    for clue in seen.clues:
        if says_of(secret, clue) == (not clue.fits):
            cause = _("The secret {rule} goes against clue {number}: {clue}.")
            raise IkydError(cause.format(rule=quoted(secret.as_given), number=clue.number, clue=clue))
    teacher = Teacher(seen, secret)
    path = teacher.one_by_one(gentle=gentle)
    method = "gentle" if gentle else "greedy"
    if not gentle and len(seen.space.rules) <= _MOST_RULES:
        shortest = teacher.shortest(path)
        if shortest is not None:
            path = shortest
            method = "shortest"
    after = seen
    for step in path:
        after = after.yes(step.card) if step.fits else after.no(step.card)
    return Teaching(after.clues[len(seen.clues) :], after, method, secret in seen)
