"""Sequences of clues that teach a secret: they leave only it and its twins."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from ikyd.common.bitsets import members, packed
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
    clues: tuple[Clue, ...]
    after: Survivors
    # "shortest" is proved. The others are "greedy" and "gentle".
    method: str
    is_listed: bool

    @property
    def summary(self) -> str:
        methods = {
            "shortest": _("No shorter sequence exists."),
            "greedy": _("Found greedily, so a shorter sequence may exist."),
            "gentle": _("Each removes only a few rules, where a card allows it."),
        }
        said = [
            ngettext("{n} clue.", "{n} clues.", len(self.clues)).format(n=len(self.clues)),
            methods[self.method],
        ]
        return " ".join(
            said
            if self.is_listed
            else [_("The secret is not on the list, so the clues can’t leave it."), *said]
        )

    def __repr__(self) -> str:
        return "\n".join([self.summary, *(f"  {clue.number}. {clue}" for clue in self.clues)])


class Effect(NamedTuple):
    card: Card
    fits: bool
    refutes: int
    last: Card | None


class Teacher:
    def __init__(self, seen: Survivors, secret: Rule) -> None:
        self._seen, self._secret = seen, secret
        self._looks_back = secret.looks_back or seen.space.looks_back

    def steps(self, last: Card | None) -> Iterator[Effect]:
        """Every true clue that could come next. Where order doesn't matter, `last` stays as it is."""
        every = self._seen.space.all_votes(last)
        # A card after itself is a last resort, as a real deck has only one.
        for card in sorted(self._seen.deck, key=lambda card: card is last):
            if (fits := self._secret.verdict(card, last)) is not None:
                votes = every[card.index]
                yield Effect(
                    card, fits, votes.no if fits else votes.yes, card if fits and self._looks_back else last
                )

    def _is_dead_end(self, last: Card | None) -> bool:
        return self._looks_back and last is not None and not self._secret.answers(last).yes

    def one_by_one(self, *, gentle: bool) -> list[Effect]:
        """Takes the clue that removes most, or nearest to a few, until none can remove any."""
        path: list[Effect] = []
        alive, last = self._seen.alive, self._seen.last
        while found := self._nearest_useful(alive, last):
            way, useful = found
            useful = [step for step in useful if not self._is_dead_end(step.last)] or useful
            aim = max(_A_FEW, alive.bit_count() // 20) if gentle else alive.bit_count()
            path += [
                *way,
                min(useful, key=lambda step: (abs(aim - (step.refutes & alive).bit_count()), not step.fits)),
            ]
            alive, last = alive & ~path[-1].refutes, path[-1].last
        return path

    def _nearest_useful(self, alive: int, last: Card | None) -> tuple[list[Effect], list[Effect]] | None:
        """The fewest clues that lead the line to where some clues remove a rule, and those clues."""
        ways: list[tuple[Card | None, list[Effect]]] = [(last, [])]
        cards, space = self._seen.deck.cards, self._seen.space
        unreached = (1 << len(cards)) - 1 if self._looks_back else 0
        if last:
            unreached &= ~(1 << last.index)
        rivals = None if space.is_generated else [space.rules[place] for place in members(alive)]
        for end, way in ways:
            give_way()
            # To list every step from every end would take work by the square of the deck.
            may_help = rivals is None or any(self._may_fall(rival, end) for rival in rivals)
            if may_help and (useful := [step for step in self.steps(end) if step.refutes & alive]):
                return way, useful
            new = unreached & self._taken(end)
            unreached ^= new
            # None of these steps removes a rule that is left, or the search would have ended.
            ways += [(cards[at], [*way, Effect(cards[at], True, 0, cards[at])]) for at in members(new)]
        return None

    def _taken(self, end: Card | None) -> int:
        """Returns the cards to which the Keeper would say yes."""
        truth = self._secret.answers(end)
        return ~truth.no if end is None and self._secret.looks_back else truth.yes

    def _may_fall(self, rival: Rule, end: Card | None) -> bool:
        truth, said = self._secret.answers(end), rival.answers(end)
        return bool(said.no & self._taken(end) or said.yes & truth.no)

    def shortest(self, to_beat: list[Effect]) -> list[Effect] | None:
        """None if it can't be proved in time."""
        if self._looks_back:
            return self._shortest_line(to_beat)
        steps, wanted = list(self.steps(self._seen.last)), 0
        for step in to_beat:
            wanted |= step.refutes & self._seen.alive
        cover = smallest_cover(wanted, [step.refutes for step in steps])
        return (
            sorted((steps[at] for at in cover.places), key=lambda step: not step.fits)
            if cover.is_smallest
            else None
        )

    def _shortest_line(self, to_beat: list[Effect]) -> list[Effect] | None:
        """Breadth first, over the line's last card and the rivals that can still be told from the secret."""
        seen, rules = self._seen, self._seen.space.rules

        # The cards after which the line can go on for ever.
        endless, before = (1 << len(seen.deck)) - 1, 0
        while endless != before:
            endless, before = packed(self._secret.answers(card).yes & endless for card in seen.deck), endless

        @cache
        def rivals(last: Card | None) -> int:
            # On the way into a dead end rules only seem to be twins, which teaches nothing.
            end = last if last and endless >> last.index & 1 else seen.last
            return packed(can_refute(self._secret, rule, end) for rule in rules)

        @cache
        def moves(last: Card | None) -> list[tuple[Effect, int]]:
            return [(step, rivals(step.last) & ~step.refutes) for step in self.steps(last)]

        @cache
        def enders(last: Card | None, rival: int) -> int:
            return packed(not spared >> rival & 1 for _step, spared in moves(last))

        level: dict[Card | None, dict[int, list[Effect]]] = {seen.last: {seen.alive & rivals(seen.last): []}}
        left = seen.alive & rivals(to_beat[-1].last if to_beat else seen.last)
        for step in to_beat:
            left &= ~step.refutes
        # If the greedy sequence ran into a dead end, a longer one may be needed.
        budget, longest = _MOST_POSITIONS, len(to_beat) + _A_FEW if left else len(to_beat) - 1
        fallback = None if left else to_beat
        for length in range(1, longest + 1):
            following: dict[Card | None, dict[int, list[Effect]]] = {}
            for last, positions in level.items():
                for left, path in positions.items():
                    finishing = -1
                    for rival in members(left):
                        if not (finishing := finishing & enders(last, rival)):
                            break
                    if finishing:
                        return [*path, moves(last)[next(members(finishing))][0]] if left else path
            if length == longest:
                break
            for last, positions in level.items():
                for left, path in _undominated(positions):
                    if (budget := budget - len(moves(last))) < 0:
                        return None
                    for step, spared in moves(last):
                        following.setdefault(step.last, {}).setdefault(left & spared, [*path, step])
            level = following
        return fallback


def _undominated(positions: dict[int, list[Effect]]) -> Iterator[tuple[int, list[Effect]]]:
    """A position with all of another's rivals and more can't do better."""
    kept: list[int] = []
    for left in sorted(positions, key=int.bit_count):
        if not any(fewer & left == fewer for fewer in kept):
            kept.append(left)
            yield left, positions[left]


def teach(seen: Survivors, secret: Rule, *, gentle: bool) -> Teaching:
    for clue in seen.clues:
        if says_of(secret, clue) == (not clue.fits):
            cause = _("The secret {rule} goes against clue {number}: {clue}.")
            raise IkydError(cause.format(rule=quoted(secret.text), number=clue.number, clue=clue))
    teacher = Teacher(seen, secret)
    path, method = teacher.one_by_one(gentle=gentle), "gentle" if gentle else "greedy"
    if not gentle and len(seen.space.rules) <= _MOST_RULES and (best := teacher.shortest(path)) is not None:
        path, method = best, "shortest"
    after = seen
    for step in path:
        after = after.yes(step.card) if step.fits else after.no(step.card)
    return Teaching(after.clues[len(seen.clues) :], after, method, secret in seen)
