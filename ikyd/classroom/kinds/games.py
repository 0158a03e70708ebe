"""A game with seats gives each of its people one row in the results, which says how it ended for them."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, cast

from ikyd.classroom.kinds import game_tables
from ikyd.classroom.kinds.game_tables import KEEPER_SEAT, SharedTable
from ikyd.classroom.kinds.kind import MarkedRow, Sighting, WorkKind
from ikyd.classroom.kinds.stored_games import as_dealt, companion_name, resume_game
from ikyd.classroom.store.logs import Work, move_types, stored_moves
from ikyd.classroom.store.works import Works
from ikyd.common.errors import IkydError
from ikyd.games.match import Match
from ikyd.games.spec import GameSpec
from ikyd.rules.cards import Card
from ikyd.teaching.habits import of_a_statement, of_a_test


def kinds_of(game: GameSpec, key: str) -> tuple[WorkKind, ...]:
    """Returns the kind for a game's matches, and the kind for its table companion, which is not marked."""
    return MatchKind(game, key), WorkKind(companion_name(game), key)


class MatchKind(WorkKind):
    """This is the kind for one game's matches. `keep_game` begins one, since it is dealt first."""

    is_handed_in = is_played_at_tables = True

    def __init__(self, game: GameSpec, key: str) -> None:
        super().__init__(game.name, key)
        self._game = game

    def resume(self, works: Works, work: Work) -> Match[Any, Any]:
        return cast(Match[Any, Any], resume_game(works, work, self._game).running)

    def claims(self, works: Works, work: Work) -> bool:
        if work.activity != game_tables.ACTIVITY:
            return super().claims(works, work)
        # Every game's tables share one key, so only the deal and the moves can tell which game this is.
        with suppress(IkydError):
            known = move_types(as_dealt(works, work, self._game).running.activity.setup)
            return all(row.name in known for row in stored_moves(works.store, work))
        return False

    def rows(self, works: Works, work: Work) -> Iterator[MarkedRow]:
        if work.student_id is None:
            table = SharedTable(works, work, self._game)
            match = table.match
            marks = {
                place.student.id: "left" if place.is_taken_over else _ending(match, place.seat)
                for place in table.places
            }
        else:
            match = self.resume(works, work)
            marks = {work.student_id: _ending(match, _only_seat(match))}
        if match.moves_of():
            for student_id, mark in marks.items():
                yield MarkedRow(student_id, self.name, "game", mark, work.begun)

    def sightings(self, works: Works, work: Work) -> Iterator[tuple[int, Sighting]]:
        """Yields the sightings in only those moves that are surely one student's own."""
        owners: dict[int | None, int]
        if work.student_id is None:
            table = SharedTable(works, work, self._game)
            match = table.match
            owners = {place.seat: place.student.id for place in table.places if not place.is_taken_over}
        else:
            match = self.resume(works, work)
            students_seat = _only_seat(match)
            if students_seat is None:
                return
            # A choice that has no seat, such as the last guess at a ring, is theirs too.
            owners = {students_seat: work.student_id, None: work.student_id}
        for seat, seen, chosen, hand in match.choices():
            if seat not in owners:
                continue
            if isinstance(chosen, Card):
                signs = of_a_test(chosen, seen, hand)
            else:
                signs = of_a_statement(chosen, seen)
            for sign in signs:
                yield owners[seat], Sighting(self._game.title, sign)


def _only_seat(match: Match[Any, Any]) -> int | None:
    """Returns the seat of the one person at a device, or None if they keep the secret or have company."""
    options = match.options
    if options.people == 1 and "person" in options.players:
        return options.players.index("person")
    return None


def _ending(match: Match[Any, Any], seat: int | None) -> str:
    """Returns the mark for a seat. A Keeper, or a device with no one seat, neither wins nor loses."""
    if match.winners is None:
        return "unfinished"
    if seat in (None, KEEPER_SEAT):
        return "finished"
    return "won" if seat in match.winners else "lost"
