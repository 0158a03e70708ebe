"""Suspects: the cards that are still possible after some statements."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate
from typing import TYPE_CHECKING

from ikyd.common.bitsets import members
from ikyd.common.display import Displayable
from ikyd.common.errors import IkydError
from ikyd.common.translation import _, listed, ngettext, quoted
from ikyd.inference.deduction.statements import Statement
from ikyd.inference.induction.spaces import GivenRule
from ikyd.inference.set_cover import smallest_cover
from ikyd.rules.cards import Card
from ikyd.rules.deck import Deck
from ikyd.rules.rule import Rule

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, repr=False)
class Suspects(Displayable):
    """An immutable set of cards, one of which is the secret. Each clue gives a new one."""

    deck: Deck
    # The bitset of the cards that it began with.
    start: int
    clues: tuple[Statement, ...] = ()

    @classmethod
    def of(cls, deck: Deck, cards: Iterable[Card] | None = None) -> Suspects:
        return cls(deck, (1 << len(deck)) - 1 if cards is None else sum({1 << card.index for card in cards}))

    @cached_property
    def history(self) -> list[int]:
        """The bitset of those left at the start, and after each clue."""
        return [*accumulate(self.clues, lambda alive, clue: alive & ~clue.removes, initial=self.start)]

    @property
    def alive(self) -> int:
        return self.history[-1]

    def cards(self, some: int) -> Iterator[Card]:
        return (self.deck.cards[place] for place in members(some))

    def rule(self, given: GivenRule) -> Rule:
        rule = self.deck.rule(given)
        if rule.looks_back:
            cause = _("{rule} looks at the previous card, but a suspect has none.")
            raise IkydError(cause.format(rule=quoted(rule.text)))
        return rule

    def told(self, rule: GivenRule, holds: bool = True, *, text: str = "") -> Suspects:
        """After hearing that a rule is true of the secret card, or that it is false.

        text: your own wording of it.
        """
        if holds not in (True, False):
            raise IkydError(_("holds: give True or False, not {value}.").format(value=quoted(repr(holds))))
        clue = Statement(len(self.clues) + 1, self.rule(rule), bool(holds), str(text))
        return replace(self, clues=(*self.clues, clue))

    def after(self, count: int) -> Suspects:
        """With only the first few clues."""
        return replace(self, clues=self.clues[:count])

    def why_not(self, card: str | Card) -> Statement | None:
        """The clue that removed a card, or None if it is still possible. Its `reason(card)` says how."""
        found = self.deck.card(card)
        if not self.start >> found.index & 1:
            raise IkydError(_("{name} was never among these suspects.").format(name=quoted(found.name)))
        return next((clue for clue in self.clues if clue.removes >> found.index & 1), None)

    def follows(self, rule: GivenRule) -> bool | None:
        """True if it is true of every card left, False if it is false of them all, and otherwise None."""
        yes, no = self.rule(rule).answers(None)
        if not self.alive:
            raise IkydError(self.clash)
        return True if not self.alive & ~yes else False if not self.alive & ~no else None

    def because(self, rule: GivenRule) -> list[Statement] | None:
        """A smallest set of clues that settles a rule, in order. None if they all don't."""
        if (holds := self.follows(rule)) is None:
            return None
        answers = self.rule(rule).answers(None)
        return self.removing(self.start & ~(answers.yes if holds else answers.no))

    def conflict(self) -> list[Statement] | None:
        """A smallest set of clues that can't all be true, or None if some card is left."""
        return None if self.alive else self.removing(self.start)

    def removing(self, some: int) -> list[Statement]:
        """The fewest clues that remove all of these cards."""
        return [self.clues[at] for at in smallest_cover(some, [clue.removes for clue in self.clues]).places]

    @property
    def clash(self) -> str:
        clues = self.conflict() or []
        text = ngettext(
            "Nothing is left: {clues} can’t be true.",
            "Nothing is left: {clues} can’t be true together.",
            len(clues),
        )
        return " ".join([text.format(clues=clue_numbers(clues)), *(f"({one.number}) {one}" for one in clues)])

    def to_frame(self) -> pd.DataFrame:
        """Every card: its cells, whether it is possible, and the clue that removed it, with the reason."""
        import pandas as pd

        cards = [*self.cards(self.start)]
        fell = {
            card: clue
            for clue, alive in zip(self.clues, self.history, strict=False)
            for card in self.cards(alive & clue.removes)
        }
        own = {
            "possible": [card not in fell for card in cards],
            "removed_by": pd.array(
                [str(fell[card]) if card in fell else None for card in cards], dtype="string"
            ),
            "reason": pd.array(
                [fell[card].reason(card) if card in fell else None for card in cards], dtype="string"
            ),
        }
        facts = self.deck.to_frame().iloc[[card.index for card in cards]]
        facts = facts.rename(columns={name: f"{name} (column)" for name in own})
        return facts.join(pd.DataFrame(own, facts.index))

    def __len__(self) -> int:
        return self.alive.bit_count()

    def __iter__(self) -> Iterator[Card]:
        return self.cards(self.alive)

    def __contains__(self, card: object) -> bool:
        return card in self.deck and bool(self.alive >> self.deck.card(str(card)).index & 1)

    def __repr__(self) -> str:
        if not self.alive:
            return f"<Suspects: {self.clash}>"
        return f"<Suspects: {len(self):,} of {self.start.bit_count():,} still possible>"


def clue_numbers(clues: Sequence[Statement]) -> str:
    numbers = listed([str(clue.number) for clue in clues], _("and"))
    return ngettext("clue {numbers}", "clues {numbers}", len(clues)).format(numbers=numbers)
