"""The table companion records a game with real cards, for someone who doesn't know the secret."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from ikyd.common.bitsets import members
from ikyd.common.errors import IllegalMove
from ikyd.common.form import Record
from ikyd.common.translation import _, quoted
from ikyd.games.doubtful_entries import DoubtfulEntry, Reversal, ranked_entries
from ikyd.games.line.record import EventKind, Exchange, check_once_each
from ikyd.inference.induction.clues import Clue
from ikyd.inference.induction.hypotheses import Hypotheses


class Enter(Record):
    """This move records a play, a trade or the first card, and which of its cards joined the line."""

    kind: EventKind
    cards: tuple[str, ...]
    added: tuple[str, ...]


class Strike(Record):
    """This move undoes the entry at a place. Later entries are judged afresh."""

    place: int


class Flip(Record):
    """This move gives the play at a place the other verdict."""

    place: int


Move = Enter | Strike | Flip
# The first card is seldom the mistake: the Keeper chooses it at leisure, and nobody enters an answer for it.
_FIRST_CARD_SLIP = 0.05
# Each further card that the Keeper must have misjudged in the same answer makes it this much less likely.
_FURTHER_SLIP = 0.1
# These are the chances of pressing the wrong button. It is soon noticed if it moves several cards, since the
# line on the screen then looks unlike the one on the table.
_WRONG_BUTTON = 0.25
_WRONG_BUTTON_FOR_MANY = 0.05


@dataclass(frozen=True)
class LineNotes:
    """The notes are the companion's state: its entries, and the hypotheses that they leave."""

    entries: tuple[Exchange, ...]
    seen: Hypotheses

    @property
    def has_begun(self) -> bool:
        return any(entry.kind == "first" for entry in self.entries)

    @property
    def clues_by_entry(self) -> list[tuple[Clue, ...]]:
        """Returns each entry's clues. A run that fits, or a right trade, gives one for each card."""
        clues = iter(self.seen.clues)
        return [tuple(islice(clues, entry.clue_count)) for entry in self.entries]

    @property
    def labels(self) -> list[str]:
        """Returns a name for each entry, by the numbers that its clues have in the line and the panel."""
        return [_label(clues) for clues in self.clues_by_entry]


def _label(clues: Sequence[Clue]) -> str:
    if len(clues) == 1:
        return _("clue {number}").format(number=clues[0].number)
    return _("clues {first}–{last}").format(first=clues[0].number, last=clues[-1].number)


@dataclass(frozen=True)
class LineCompanion:
    rules: Hypotheses
    moves = Move

    def start(self) -> LineNotes:
        return LineNotes((), self.rules)

    def apply(self, state: LineNotes, move: Move) -> LineNotes:
        entries = list(state.entries)
        if isinstance(move, Enter):
            # A first card that was undone and is entered again goes back to the start.
            place = 0 if move.kind == "first" else len(entries)
            entries.insert(place, self._entry(state, move))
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
        """Returns the entries that are likeliest to be the one mistake, if no rule is left."""
        if state.seen.alive:
            return []
        return ranked_entries(self.rules, self.reversals(state))

    def reversals(self, state: LineNotes) -> Iterator[Reversal]:
        """Yields each way in which one entry alone could be wrong, with the rules that would then fit."""
        named = zip(state.entries, state.clues_by_entry, state.labels, strict=True)
        for place, (entry, clues, label) in enumerate(named):
            name = ", ".join(card.name for card in entry.added or entry.cards)
            readiness = _FIRST_CARD_SLIP if entry.kind == "first" else 1
            # If the Keeper misjudged it, the line on the table is still as it was entered.
            refuted = [self.rules.space.refuted_by(clue) for clue in clues]
            for rule in members(self._spared_by(clue for clue in state.seen.clues if clue not in clues)):
                misjudged = sum(rules >> rule & 1 for rules in refuted)
                # A lapse may fall on any of the entry's clues, and this rule needs it to fall on its own.
                slip = _FURTHER_SLIP ** (misjudged - 1) / len(clues)
                yield Reversal(place, name, 1 << rule, readiness * slip, label)
            if_misentered = self._after(_corrected(state.entries, place)).alive
            slip = _WRONG_BUTTON if len(entry.cards) == 1 else _WRONG_BUTTON_FOR_MANY
            yield Reversal(place, name, if_misentered, readiness * slip, label)

    def _spared_by(self, clues: Iterable[Clue]) -> int:
        """Returns the bitset of the rules that fit these clues, each after the card that it followed."""
        spared = self.rules.alive
        for clue in clues:
            spared &= ~self.rules.space.refuted_by(clue)
        return spared

    def _after(self, entries: Iterable[Exchange]) -> Hypotheses:
        seen = self.rules
        for entry in entries:
            seen = entry.taught(seen)
        return seen

    def _entry(self, state: LineNotes, move: Enter) -> Exchange:
        """Returns the exchange that a move enters, once it has passed the checks."""
        cards, added = (tuple(map(self.rules.deck.card, names)) for names in (move.cards, move.added))
        if not cards:
            raise IllegalMove(_("Choose a card first."))
        is_first = move.kind == "first"
        is_a_bad_start = is_first and (state.has_begun or len(added) != 1)
        is_too_early = not is_first and not state.has_begun
        if is_a_bad_start or is_too_early:
            raise IllegalMove(_("The line starts with one card that fits, and starts only once."))
        check_once_each(cards)
        for card in cards:
            if any(card in entry.added for entry in state.entries):
                raise IllegalMove(_("{card} is in the line already.").format(card=quoted(card.name)))
        return Exchange(move.kind, cards).judged(added)


def _flipped(entry: Exchange) -> Exchange:
    """Returns a play with the other verdict."""
    return replace(entry, added=() if entry.added else entry.cards)


def _corrected(entries: Iterable[Exchange], place: int) -> list[Exchange]:
    """Returns the entries with the one at `place` flipped if it is a play, and otherwise left out."""
    corrected = list(entries)
    if corrected[place].kind == "play":
        corrected[place] = _flipped(corrected[place])
    else:
        del corrected[place]
    return corrected
