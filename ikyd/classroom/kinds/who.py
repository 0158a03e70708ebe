"""A game of Who is it? has one row in the results, and each of its questions may show a habit."""

from collections.abc import Iterator
from typing import cast

import msgspec

from ikyd.classroom.kinds.copies import Copies, Copy, Wanted
from ikyd.classroom.kinds.kind import MarkedRow, Owner, Sighting, WorkKind
from ikyd.classroom.store.logs import Work, decoded
from ikyd.classroom.store.works import Works
from ikyd.common.chance import Dice
from ikyd.common.translation import _
from ikyd.files.card_facts import with_facts
from ikyd.files.decks import unpacked
from ikyd.games.who.dealing import WhoDeal, dealt
from ikyd.games.who.game import WhoGame
from ikyd.rules.deck import Deck
from ikyd.teaching.habits import of_a_question, of_naming

TITLE = _("Who is it? The game")


def _as_played(deck: Deck) -> Deck:
    """Gives cards that show only their names their facts too, or nobody could plan a question."""
    column_names = {column.name for column in deck.columns}
    shows_no_facts = deck.on_show is not None and not deck.on_show & column_names
    return unpacked(with_facts(deck, deck.rules)) if shows_no_facts and not deck.worlds else deck


class WhoKind(WorkKind):
    is_handed_in = True

    def deal(self, works: Works, owner: Owner, key: str, deck: Deck, dice: Dice) -> Work:
        """Deals a game, and stores it."""
        deck = _as_played(deck)
        return self.begin(works, owner, key, deck, msgspec.json.encode(dealt(deck, dice)).decode())

    def find_copy(self, copies: Copies, wanted: Wanted) -> Copy | None:
        copy = super().find_copy(copies, wanted)
        return copy._replace(material=_as_played(cast(Deck, copy.material))) if copy else None

    def setup_of(self, works: Works, work: Work) -> WhoGame:
        return WhoGame(works.deck(work), decoded(work.setup, WhoDeal))

    def rows(self, works: Works, work: Work) -> Iterator[MarkedRow]:
        state = self.resume(works, work).state
        if state.named:
            mark = "finished" if state.is_over else "unfinished"
            yield MarkedRow(work.student_id or 0, self.name, "game", mark, work.begun)

    def sightings(self, works: Works, work: Work) -> Iterator[tuple[int, Sighting]]:
        running = self.resume(works, work)
        game = cast(WhoGame, running.activity.setup)
        suspects, named = running.state
        for clue, card in zip(suspects.clues, named, strict=True):
            before = suspects.after(clue.number - 1)
            if card:
                signs = of_naming(card, before, game.questions(before))
            else:
                signs = of_a_question(clue.rule, clue.text, before, game.questions(before))
            for sign in signs:
                yield work.student_id or 0, Sighting(TITLE, sign)


WHO_KIND = WhoKind("who", "game/who")
