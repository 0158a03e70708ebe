"""The table companion: a record of a game with real cards, kept by someone who doesn't know the secret."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from ikyd.common.errors import IllegalMove
from ikyd.common.form import Record
from ikyd.common.translation import _, quoted
from ikyd.games.doubtful_entries import DoubtfulEntry, Reversal, ranked_entries
from ikyd.games.line.record import EventKind, Exchange, check_once_each
from ikyd.inference.induction.hypotheses import Hypotheses


class Enter(Record):
    """Records a play, a trade or the first card, and the cards of it that joined the line."""

    kind: EventKind
    cards: tuple[str, ...]
    added: tuple[str, ...]


class Strike(Record):
    """Undoes the entry at this place. Later entries are judged afresh."""

    place: int


class Flip(Record):
    """Gives the play at this place the other verdict."""

    place: int


Move = Enter | Strike | Flip
_FIRST_CARD_SLIP = 0.05


@dataclass(frozen=True)
class LineNotes:
    entries: tuple[Exchange, ...]
    seen: Hypotheses

    @property
    def has_begun(self) -> bool:
        return any(entry.kind == "first" for entry in self.entries)


@dataclass(frozen=True)
class LineCompanion:
    rules: Hypotheses
    moves = Move

    def start(self) -> LineNotes:
        return LineNotes((), self.rules)

    def apply(self, state: LineNotes, move: Move) -> LineNotes:
        entries = list(state.entries)
        if isinstance(move, Enter):
            entries.insert(0 if move.kind == "first" else len(entries), self._entry(state, move))
        elif move.place not in range(len(entries)):
            raise IllegalMove(_("There is no such entry."))
        elif isinstance(move, Strike):
            del entries[move.place]
        elif entries[move.place].kind != "play":
            raise IllegalMove(_("Only a play’s answer can be changed. Undo this entry and enter it again."))
        else:
            entries[move.place] = _flipped(entries[move.place])
            check_once_each(card for entry in entries for card in entry.added)
        return LineNotes(tuple(entries), self._after(entries))

    def doubtful_entries(self, state: LineNotes) -> list[DoubtfulEntry]:
        """When no rule is left, the entries that are likeliest to be the one mistake."""
        return [] if state.seen.alive else ranked_entries(self.rules, self.reversals(state))

    def reversals(self, state: LineNotes) -> list[Reversal]:
        found, first_clue, clues = [], 0, state.seen.clues
        for place, entry in enumerate(state.entries):
            count = len(entry.taught(self.rules).clues)
            before, after = state.entries[:place], state.entries[place + 1 :]
            # The Keeper may have misjudged it, which leaves the line as it is, or it was entered wrongly.
            saved = self.rules.alive
            for clue in (*clues[:first_clue], *clues[first_clue + count :]):
                saved &= ~self.rules.space.refuted_by(clue)
            saved |= self._after([*before, *[_flipped(entry)] * (entry.kind == "play"), *after]).alive
            name = ", ".join(card.name for card in entry.added or entry.cards)
            # The Keeper chooses the first card at leisure, and nobody has to enter an answer for it.
            found.append(Reversal(place, name, saved, _FIRST_CARD_SLIP if entry.kind == "first" else 1))
            first_clue += count
        return found

    def _after(self, entries: Iterable[Exchange]) -> Hypotheses:
        seen = self.rules
        for entry in entries:
            seen = entry.taught(seen)
        return seen

    def _entry(self, state: LineNotes, move: Enter) -> Exchange:
        cards, added = (tuple(map(self.rules.deck.card, names)) for names in (move.cards, move.added))
        if not cards:
            raise IllegalMove(_("Choose a card first."))
        if (move.kind == "first") == state.has_begun or (move.kind == "first" and len(added) != 1):
            raise IllegalMove(_("The line starts with one card that fits, and starts only once."))
        check_once_each(cards)
        for card in cards:
            if any(card in entry.added for entry in state.entries):
                raise IllegalMove(_("{card} is in the line already.").format(card=quoted(card.name)))
        return Exchange(move.kind, cards).judged(added)


def _flipped(entry: Exchange) -> Exchange:
    return replace(entry, added=() if entry.added else entry.cards)
