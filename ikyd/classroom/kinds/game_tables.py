"""This module deals a class into games at tables of several devices, and knows who sits where."""

import math
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple, cast

from ikyd.classroom.kinds.stored_games import Dealt, keep_game, resume_game
from ikyd.classroom.kinds.table_logs import TableLog
from ikyd.classroom.people.roster import STUDENT_COLUMNS, Roster, Student
from ikyd.classroom.store.logs import Work
from ikyd.classroom.store.works import Works
from ikyd.common.chance import Dice, shuffled
from ikyd.common.errors import IkydError, IllegalMove
from ikyd.common.translation import _
from ikyd.games.match import Match, Mover
from ikyd.games.options import Options
from ikyd.games.seats import STAND_IN, PlayerKind
from ikyd.games.spec import GameSpec

ACTIVITY = "game/table"
KEEPER_SEAT = -1


class TableSeat(NamedTuple):
    """This is a student's place at a table. While it is taken over, the computer plays for them."""

    seat: int
    student: Student
    is_taken_over: bool
    # Whether the teacher has removed the student, or has left them with another seat to play instead.
    is_vacated: bool = False

    @property
    def is_attended(self) -> bool:
        """Says whether the student plays this seat. If not, the computer does."""
        return not (self.is_taken_over or self.is_vacated)

    @property
    def who(self) -> Mover:
        """Returns the seat as a match names it."""
        return "keeper" if self.seat == KEEPER_SEAT else self.seat


def groups_of(students: Sequence[Student], size: int) -> list[Sequence[Student]]:
    """Returns as few even groups of up to `size` as hold everyone. An odd one out makes a pair a three."""
    needed = math.ceil(len(students) / size)
    pairs = len(students) // 2
    count = max(1, min(needed, pairs))
    return [students[start::count] for start in range(count)]


def deal_class(
    works: Works, game: GameSpec, options: Options, size: int, *, seated: Collection[int] | None = None
) -> None:
    """Seats everyone who is here, or all but those `seated`. A Keeper counts toward the `size`."""
    roster = Roster(works.store)
    with works.store.changing():
        current = roster.current
        since = current.plan.tables_from if seated is not None else None
        present = [student for student in roster.students(current.id) if student.is_here]
        waiting = [student for student in present if student.id not in (seated or ())]
        if not waiting:
            raise IkydError(_("Nobody is waiting for a table."))
        groups = groups_of(shuffled(waiting, Dice(None)()), size)
        dealt = [_deal(works, game, options, group) for group in groups]
        roster.replan(tables_from=since or dealt[0].id, lesson="", step=None, projected=None, quoted=())


def _deal(
    works: Works, game: GameSpec, options: Options, group: Sequence[Student], follows: int | None = None
) -> Work:
    """Deals and stores one table's game. If a student is to keep the secret, it is the group's first."""
    has_keeper = options.keeper == "person" and len(group) > 1
    playing = group[1:] if has_keeper else group
    players: tuple[PlayerKind, ...] = tuple("person" for _student in playing)
    if len(group) == 1:
        players += (STAND_IN,)  # Nobody sits alone.
    options = replace(options, players=players, keeper="person" if has_keeper else "computer")
    dice = Dice(None)
    dealt = Dealt(options, dice, game.start(options, (), dice))
    work = keep_game(works, (group[0].class_id, None), ACTIVITY, game, dealt, follows)
    for seat, student in enumerate(group, KEEPER_SEAT if has_keeper else 0):
        works.store.change("INSERT INTO places VALUES (?, ?, ?, 0)", work.id, seat, student.id)
    return work


def table_of(works: Works, student: Student, since: int) -> Work | None:
    """Returns the student's latest game at a table, if its id is `since` or later."""
    latest = "id = (SELECT max(work_id) FROM places WHERE student_id = ?) AND id >= ?"
    games = works.where(latest, student.id, since)
    return games[0] if games else None


def tables_since(works: Works, class_id: int, since: int) -> list[Work]:
    """Returns the latest game at each table from the id `since` on, in the order of the first deal."""
    # A table is known by the id of its first game.
    first_game: dict[int | None, int] = {}
    latest: dict[int, Work] = {}
    for work in works.where("class_id = ? AND student_id IS NULL AND id >= ?", class_id, since):
        first_game[work.id] = first_game.get(work.follows, work.id)
        latest[first_game[work.id]] = work
    return [*latest.values()]


class SharedTable:
    """This is a table's game as one student's device has it or, with no student, as the teacher's does."""

    def __init__(self, works: Works, work: Work, game: GameSpec, student_id: int | None = None) -> None:
        self._works, self.work, self._student_id = works, work, student_id
        self._game = game
        self._dealt = resume_game(works, work, game)
        self.match = cast(Match[Any, Any], self._dealt.running)
        self.log = TableLog(works.store, work, student_id, self._maker_of)
        self.match.journal = self.log
        self.match.unattended = self.log.unattended
        self.places: list[TableSeat] = []
        self.refresh()

    def _maker_of(self, move: object) -> int | None:
        """Returns this device's seat if its student is making this move, and None if nobody is."""
        own = self.own
        if own is None or not own.is_attended:
            return None
        seat = getattr(move, "seat", None)
        if seat is not None:
            return own.seat if seat == own.seat else None
        if self.match.is_advice(move):
            return own.seat
        # Any other move with no seat is the Keeper's, unless it is a guess that any player may make.
        if self.match.mover is None:
            return None if self.match.awaits_computer else own.seat
        return own.seat if own.seat == KEEPER_SEAT else None

    @property
    def own(self) -> TableSeat | None:
        """Returns the place of this device's student, if they sit here."""
        theirs = [place for place in self.places if place.student.id == self._student_id]
        return min(theirs, key=lambda place: place.is_vacated, default=None)

    @property
    def awaited(self) -> TableSeat | None:
        """Returns the place of the person whom the game is waiting for, and prefers one who is here."""
        if self.match.awaits_computer or self.match.state.phase == "over":
            return None
        mover = self.match.mover
        if mover is None:
            # With no one seat to move, any player may.
            able = [place for place in self.places if place.seat != KEEPER_SEAT and place.is_attended]
        else:
            able = [place for place in self.places if place.who == mover]
        return max(able, key=lambda place: place.student.is_here, default=None)

    @property
    def is_followed(self) -> bool:
        """Says whether the table's next game has been dealt."""
        return bool(self._works.where("follows = ?", self.work.id))

    def refresh(self) -> bool:
        """Takes in the others' moves, comings and goings, and says whether there were any."""
        has_moved = self.match.catch_up()
        places = self._stored_places()
        has_changed = places != self.places
        if has_changed:
            self.places = places
            self.match.options = self._options()
        return has_moved or has_changed

    def _stored_places(self) -> list[TableSeat]:
        """Returns who sits where, or raises Damaged if those are not the seats that were dealt."""
        store = self._works.store
        sitting = "FROM places JOIN students ON id = student_id WHERE work_id = ? ORDER BY seat"
        students = store.records(Student, f"SELECT {STUDENT_COLUMNS} {sitting}", self.work.id)
        rows = store.rows(f"SELECT seat, is_taken_over {sitting}", self.work.id)
        options = self._dealt.options
        first_seat = KEEPER_SEAT if options.keeper == "person" else 0
        dealt_seats = list(range(first_seat, options.players.count("person")))
        with self._works.reading_back(self.work):
            if [seat for seat, _is_taken_over in rows] != dealt_seats:
                raise IkydError(_("A seat is missing."))
        places = [
            TableSeat(seat, student, bool(is_taken_over))
            for (seat, is_taken_over), student in zip(rows, students, strict=True)
        ]
        if self.match.state.phase == "over":
            return places
        kept = self._kept(places)
        return [place._replace(is_vacated=place not in kept) for place in places]

    def _kept(self, places: Sequence[TableSeat]) -> list[TableSeat]:
        """Returns one place for each student who is still in the class, and has not gone to a later table."""
        sql = """SELECT student_id FROM places WHERE work_id > ?1
            AND student_id IN (SELECT student_id FROM places WHERE work_id = ?1)"""
        elsewhere = {student_id for (student_id,) in self._works.store.rows(sql, self.work.id)}
        kept: dict[int, TableSeat] = {}
        # After a merge a student may have two. They keep one that they were playing.
        for place in sorted(places, key=lambda place: place.is_taken_over):
            student = place.student
            is_in_class = student.class_id == self.work.class_id and not student.is_removed
            if is_in_class and student.id not in elsewhere:
                kept.setdefault(student.id, place)
        return [place for place in places if place in kept.values()]

    def _options(self) -> Options:
        """Returns the match's options with the students' names, and a computer in each seat taken over."""
        players = [place for place in self.places if place.seat != KEEPER_SEAT]
        kinds: list[PlayerKind] = ["person" if place.is_attended else STAND_IN for place in players]
        keepers = [place for place in self.places if place.seat == KEEPER_SEAT and place.is_attended]
        return replace(
            self.match.options,
            players=(*kinds, *self._dealt.options.players[len(kinds) :]),
            keeper="person" if keepers else "computer",
            names=tuple((place.student.nickname, place.student.picture) for place in players),
            keeper_name=keepers[0].student.nickname if keepers else "",
            device=self.own.who if self.own else None,
        )

    def answer_for_keeper(self) -> None:
        """Has the computer give any answer that is due from a Keeper whose seat has been vacated."""
        if any(place.seat == KEEPER_SEAT and place.is_vacated for place in self.places):
            with suppress(IllegalMove):  # Another device has just done so.
                self.match.settle()

    def hand_over(self, seat: int, *, to_computer: bool) -> None:
        """Gives a seat to the computer, or back to its student."""
        store = self._works.store
        try:
            with store.changing():
                sql = "UPDATE places SET is_taken_over = ? WHERE work_id = ? AND seat = ?"
                store.change(sql, to_computer, self.work.id, seat)
                self.refresh()
                self.match.settle()  # A computer Keeper answers at once.
        except IkydError:
            # The store has undone all of that, so the match must drop any move that it made.
            with self._works.reading_back(self.work):
                self.match.follow(self.log)
            raise

    def next_game(self) -> Work:
        """Returns the same table's next game, which is dealt only once.

        It has a new secret, and the next student keeps that, or starts.
        """
        if self.match.winners is None:
            raise IllegalMove(_("The game is not over."))
        works = self._works
        with works.store.changing():
            if already_dealt := works.where("follows = ?", self.work.id):
                return already_dealt[0]
            self.refresh()
            staying = self._kept(self.places)
            if not staying:
                raise IllegalMove(_("Nobody is left at this table."))
            first, *others = (place.student for place in staying)
            work = _deal(works, self._game, self._dealt.options, [*others, first], self.work.id)
            taken_over = [place.student for place in staying if place.is_taken_over]
            gone = {student.id for student in taken_over if not student.is_here}
            table = SharedTable(works, work, self._game)
            for place in table.places:
                if place.student.id in gone:
                    table.hand_over(place.seat, to_computer=True)
            return work
