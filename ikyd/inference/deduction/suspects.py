"""Suspects are the cards that are still possible after some statements."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, islice
from typing import TYPE_CHECKING

from ikyd.common.bitsets import members
from ikyd.common.errors import IkydError
from ikyd.common.feedback import NOTHING
from ikyd.common.translation import _, quoted
from ikyd.inference.deduction.boxes import Box, boxes_of
from ikyd.inference.deduction.clue_lists import ClueList, ClueTuple
from ikyd.inference.deduction.grids.explaining.steps import GridWalk
from ikyd.inference.deduction.grids.grid_rule import grid_rule_of
from ikyd.inference.deduction.grids.grid_suspects import GridSuspects
from ikyd.inference.deduction.knowledge.judging import fewest_to_retell, rule_among
from ikyd.inference.deduction.knowledge.look_alikes import table_of, viewpoint
from ikyd.inference.deduction.knowledge.people import sights_of, with_people
from ikyd.inference.deduction.lineup import (
    MOST_SEEN_WORLDS,
    MOST_SUSPECTS,
    MOST_WORLDS,
    Lineup,
    Suspect,
    grids_of,
    has_a_grid,
    settled_boxes,
)
from ikyd.inference.deduction.statements import Statement
from ikyd.inference.deduction.told import Told, checked_holds
from ikyd.inference.panel import Note, PanelMode
from ikyd.inference.set_cover import smallest_cover
from ikyd.rules.cards import Card, Column
from ikyd.rules.deck import Deck
from ikyd.rules.grids.column_rules import short_form
from ikyd.rules.rule import GivenRule, Rule
from ikyd.rules.sight import Sight
from ikyd.rules.syntax import Not
from ikyd.rules.worlds import is_an_islander

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, repr=False)
class Suspects(Told):
    """Suspects are an immutable set of cards, one of which is the secret. Each clue gives a new set."""

    _deck: Deck
    # The bitset of the cards that it began with.
    start: int
    _clues: tuple[Statement, ...] = ()
    # The people who each see some columns of the secret, and who all hear every clue.
    sights: tuple[Sight, ...] = ()
    # Whether the latest clue is only supposed, so that those people have not heard it.
    _is_supposing: bool = False

    template = "suspects"

    @classmethod
    def of(cls, deck: Deck, cards: Iterable[Card] | None = None) -> Suspects:
        """Returns these cards as suspects, or by default the whole deck, before any clue."""
        if cards is None:
            return cls(deck, (1 << len(deck)) - 1)
        places = {card.index for card in cards}
        return cls(deck, sum(1 << place for place in places))

    def seen_by(self, sees: object) -> Suspects:
        """Returns the same cards before any clue, with people who see the columns that `sees` gives each."""
        sights = sights_of(sees, self.deck, self.start)
        deck = with_people(self.deck, tuple(sight.who for sight in sights))
        return Suspects(deck, self.start, sights=sights)

    @property
    def deck(self) -> Deck:
        return self._deck

    @property
    def clues(self) -> tuple[Statement, ...]:
        return ClueTuple(self._clues)

    @property
    def counts(self) -> tuple[int, ...]:
        return tuple(alive.bit_count() for alive in self.history)

    @cached_property
    def boxes(self) -> dict[str, Box]:
        """Returns all that a solver can mark, by each one's key."""
        return boxes_of(self.deck, self.start)

    @cached_property
    def history(self) -> list[int]:
        """Returns the bitset of the cards left at the start, and after each clue."""
        return [*accumulate(self.clues, lambda alive, clue: alive & ~clue.removes, initial=self.start)]

    @property
    def alive(self) -> int:
        return self.history[-1]

    @property
    def silent_islanders(self) -> list[Column]:
        """Returns the islanders who have not spoken, once any has. A speaker's "us" counts them too."""
        speakers = {clue.speaker.name for clue in self.clues if clue.speaker}
        if not speakers:
            return []
        return [one for one in self.deck.columns if is_an_islander(one) and one.name not in speakers]

    def cards(self, some: int) -> Iterator[Card]:
        """Yields the cards of a bitset, in the deck's order."""
        return (self.deck.cards[place] for place in members(some))

    def rule(self, given: GivenRule) -> Rule:
        """Reads a rule for this deck, and refuses one that looks at the previous card.

        What it says that someone knows is judged as things stand, and so holds only for the next clue.
        """
        rule = rule_among(given, self.deck, self.sights, self._heard.alive)
        if rule.looks_back:
            cause = _("{rule} looks at the previous card, but a suspect has none.")
            raise IkydError(cause.format(rule=quoted(rule.shown_text)))
        return rule

    @property
    def has_worlds(self) -> bool:
        return bool(self.deck.worlds)

    def told(self, rule: GivenRule, holds: bool = True, *, text: str = "") -> Suspects:
        """Returns the suspects after hearing that a rule is true of the secret card, or that it is false.

        text: your own wording of it.
        """
        clue = Statement(len(self.clues) + 1, self.rule(rule), checked_holds(holds), str(text))
        return replace(self, _clues=(*self.clues, clue), _is_supposing=False)

    def supposing(self, rule: GivenRule, text: str = "") -> Suspects:
        """Returns the suspects that fit a rule. Nobody hears it, so it changes nothing that they know."""
        return replace(self.told(rule, text=text), _is_supposing=bool(self.sights))

    @property
    def _heard(self) -> Suspects:
        return self.after(len(self.clues) - 1) if self._is_supposing else self

    @property
    def has_knowledge(self) -> bool:
        """Says whether any clue is about who knows what, so that the order of the clues matters."""
        return bool(self.sights) and any(clue.rule.is_of_knowledge for clue in self.clues)

    def after(self, count: int) -> Suspects:
        """Returns the suspects that were left after only the first few clues."""
        return replace(self, _clues=self.clues[:count], _is_supposing=False)

    def just_fallen(self, most: int) -> list[Suspect]:
        if not self.clues:
            return []
        fallen = self.cards(self.history[-2] ^ self.alive)
        return [Suspect(card, self.clues[-1], None) for card in islice(fallen, most)]

    def panel(
        self, notes: Mapping[int, Note] | None = None, mode: PanelMode = "list", among: int | None = None
    ) -> Lineup:
        deck, counts = self.deck, self.counts
        # Only a list shows what the clues settle.
        shown = self if mode == "list" else self.after(0)
        remark = NOTHING if self.alive else self.clash
        most_worlds = MOST_SEEN_WORLDS if self.sights else MOST_WORLDS
        are_few = counts[0] <= (most_worlds if deck.worlds else MOST_SUSPECTS)
        if not are_few and among is None and has_a_grid(deck):
            marks = settled_boxes(deck, shown.alive)
            return self._with_sights(Lineup(counts, deck, (), 0, grids_of(deck), marks, remark))
        # A few keep their places, so that a child can find one again. Of many, those still standing show.
        listed = self.start
        if not are_few:
            listed = among or shown.alive or self.start
        cards = [*islice(self.cards(listed), MOST_SUSPECTS)]
        notes = notes or {}
        suspects = tuple(Suspect(card, shown.why_not(card), notes.get(card.index)) for card in cards)
        more = listed.bit_count() - len(cards)
        return self._with_sights(Lineup(counts, deck, suspects, more, [], {}, remark))

    def _with_sights(self, lineup: Lineup) -> Lineup:
        """Adds who sees what. Only a whole list is sorted by looks, since part of one would mislead."""
        drawn = () if lineup.more else lineup.suspects
        standing = [one.card for one in drawn if not one.clue]
        viewpoints = tuple(viewpoint(sight, self.deck, standing) for sight in self.sights)
        table = table_of(self.sights, self.deck, [one.card for one in drawn]) if drawn else None
        return replace(lineup, viewpoints=viewpoints, table=table)

    def why_not(self, card: str | Card) -> Statement | None:
        """Returns the clue that removed a card, or None if none did. The clue's `reason(card)` says how."""
        suspect = self.deck.card(card)
        if not self.start >> suspect.index & 1:
            raise IkydError(_("{name} was never among these suspects.").format(name=quoted(suspect.name)))
        return next((clue for clue in self.clues if clue.removes >> suspect.index & 1), None)

    def follows(self, rule: GivenRule) -> bool | None:
        """Returns True if a rule is true of every card left, False if it is false of all, or else None."""
        yes, no = self.rule(rule).answers(None)
        if not self.alive:
            raise IkydError(self.clash)
        if not self.alive & ~yes:
            return True
        if not self.alive & ~no:
            return False
        return None

    def because(self, rule: GivenRule) -> list[Statement] | None:
        """Returns a smallest set of clues that settles a rule, in order, or None if it is not settled.

        Told by themselves, they settle it too. So a clue about knowledge brings those that it rests on.
        """
        holds = self.follows(rule)
        if holds is None:
            return None
        claim = self.rule(rule)
        answers = claim.answers(None)
        agreeing = answers.yes if holds else answers.no
        if not claim.is_of_knowledge:
            return self.removing(self.start & ~agreeing)
        # Any suspect more or fewer could change who knows what, so it takes all that the people have learned.
        heard = self._heard
        needed = heard.removing(self.start ^ heard.alive)
        return ClueList([*needed, self.clues[-1]]) if heard.alive & ~agreeing else needed

    def conflict(self) -> list[Statement] | None:
        """Returns a smallest set of clues that can't all be true, or None if some card is left."""
        return None if self.alive else self.removing(self.start)

    def removing(self, some: int) -> list[Statement]:
        """Returns the fewest clues that remove all the cards of a bitset."""
        if self.has_knowledge:
            return ClueList(fewest_to_retell(some, self.clues, self.history))
        cover = smallest_cover(some, [clue.removes for clue in self.clues])
        return ClueList(self._clues[place] for place in cover.places)

    @cached_property
    def as_a_grid(self) -> GridSuspects | None:
        """Returns the same worlds and clues on a logic grid, or None if they can't all be put on one."""
        columns = self.deck.as_a_grid
        if not columns or self.sights or self.start.bit_count() < len(self.deck):
            return None
        left = GridSuspects(columns.grid)
        try:
            for clue in self.clues:
                formula = clue.rule.formula
                # A rule that says nothing of some worlds, as "mod 0" does, keeps them whichever way it goes.
                if sum(cards.bit_count() for cards in clue.rule.answers(None)) < len(self.deck):
                    return None
                short = short_form(formula if clue.holds else Not(formula), columns)
                left = left.told(grid_rule_of(columns.grid, short.formula), text=str(clue))
        except IkydError:
            return None
        return left

    def _grid_for(self, method: str) -> GridSuspects:
        if self.as_a_grid is not None:
            return self.as_a_grid
        if self.sights:
            cause = _("{method} needs a logic grid, which can’t have “sees”. Try because() or to_frame().")
        elif self.deck.as_a_grid:
            cause = _("{method} needs each clue as a plain rule about the columns, and not as a function.")
        else:
            cause = _(
                "{method} needs a logic grid, in which each person has a different thing of each kind. "
                "Make one with ikyd.grid. For these suspects, try because() or to_frame()."
            )
        raise IkydError(cause.format(method=method))

    def explain(self) -> GridWalk:
        """Returns the steps by which a person would fill the grid, if these are the worlds of one."""
        return self._grid_for("explain()").explain()

    def solution(self) -> pd.DataFrame:
        """Returns a row for each person, with NA wherever it is still open, if these are a grid's worlds."""
        return self._grid_for("solution()").solution()

    def to_frame(self) -> pd.DataFrame:
        """Returns a row for each card: its cells, whether it is possible, and what removed it and why."""
        import pandas as pd

        from ikyd.common.readable_frame import ReadableFrame

        cards = [*self.cards(self.start)]
        felled_by: dict[Card, Statement] = {}
        for clue, alive in zip(self.clues, self.history, strict=False):
            for card in self.cards(alive & clue.removes):
                felled_by[card] = clue
        removers = [str(felled_by[card]) if card in felled_by else None for card in cards]
        reasons = [felled_by[card].reason(card) if card in felled_by else None for card in cards]
        added_columns = {
            "possible": [card not in felled_by for card in cards],
            "removed_by": pd.array(removers, dtype="string"),
            "reason": pd.array(reasons, dtype="string"),
        }
        facts = self.deck.to_frame().iloc[[card.index for card in cards]]
        # The deck may have a column with one of those names.
        facts = facts.rename(columns={name: f"{name} (column)" for name in added_columns})
        return ReadableFrame(facts.join(pd.DataFrame(added_columns, facts.index)))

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
