"""Games at tables of several devices: dealing a class into them, and who sits where."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, cast

from ikyd.classroom.kinds.stored_games import Dealt, keep_game, resume_game
from ikyd.classroom.people.roster import Roster, Student
from ikyd.classroom.store.logs import Work
from ikyd.classroom.store.works import Works
from ikyd.common.chance import Dice, shuffled
from ikyd.common.errors import IkydError, IllegalMove
from ikyd.common.translation import _
from ikyd.games.match import Match, Mover
from ikyd.games.options import Options
from ikyd.games.seats import GENTLE, PlayerKind
from ikyd.games.spec import GameSpec

ACTIVITY = "game/table"
KEEPER_SEAT = -1
# The computer that takes over plays sensibly, but doesn't do the table's reasoning for it.
STAND_IN: PlayerKind = GENTLE


class TableSeat(NamedTuple):
    seat: int
    student: Student
    is_taken_over: bool

    @property
    def who(self) -> Mover:
        return "keeper" if self.seat == KEEPER_SEAT else self.seat


def groups_of(students: Sequence[Student], size: int) -> list[Sequence[Student]]:
    """As few even groups of up to `size` as hold everyone. An odd one out makes a pair a three."""
    count = max(1, min(-(-len(students) // size), len(students) // 2))
    return [students[start::count] for start in range(count)]


def deal_class(
    works: Works, game: GameSpec, options: Options, size: int, *, seated: Collection[int] | None = None
) -> None:
    """Seats everyone who is here, or all but those `seated`. A Keeper counts toward the `size`."""
    roster = Roster(works.store)
    with works.store.changing():
        current = roster.current
        since = current.plan.tables_from if seated is not None else None
        waiting = [one for one in roster.students(current.id) if one.is_here and one.id not in (seated or ())]
        if not waiting:
            raise IkydError(_("Nobody is waiting for a table."))
        groups = groups_of(shuffled(waiting, Dice(None)()), size)
        dealt = [_deal(works, game, options, group) for group in groups]
        roster.replan(tables_from=since or dealt[0].id, lesson="", step=None, projected=None, quoted=())


def _deal(
    works: Works, game: GameSpec, options: Options, group: Sequence[Student], follows: int | None = None
) -> Work:
    has_keeper = options.keeper == "person" and len(group) > 1
    players: tuple[PlayerKind, ...] = tuple("person" for _student in group[has_keeper:])
    players += () if group[1:] else (STAND_IN,)  # Nobody sits alone.
    options = replace(options, players=players, keeper="person" if has_keeper else "computer")
    dice = Dice(None)
    dealt = Dealt(options, dice, game.start(options, (), dice))
    work = keep_game(works, (group[0].class_id, None), ACTIVITY, game, dealt, follows)
    for seat, student in enumerate(group, KEEPER_SEAT if has_keeper else 0):
        works.store.change("INSERT INTO places VALUES (?, ?, ?, 0)", work.id, seat, student.id)
    return work


def table_of(works: Works, student: Student, since: int) -> Work | None:
    """The student's latest game among the tables that were dealt from `since` on."""
    latest = "id = (SELECT max(work_id) FROM places WHERE student_id = ?) AND id >= ?"
    found = works.where(latest, student.id, since)
    return found[0] if found else None


def tables_since(works: Works, class_id: int, since: int) -> list[Work]:
    """The latest game at each table, in the order of the first deal."""
    first_game: dict[int | None, int] = {}
    latest: dict[int, Work] = {}
    for work in works.where("class_id = ? AND student_id IS NULL AND id >= ?", class_id, since):
        first_game[work.id] = first_game.get(work.follows, work.id)
        latest[first_game[work.id]] = work
    return [*latest.values()]


class SharedTable:
    """A stored game as one student's device has it, or with None as the teacher's does."""

    def __init__(self, works: Works, work: Work, game: GameSpec, student_id: int | None = None) -> None:
        self._works, self.work, self._student_id = works, work, student_id
        self._game, self._dealt = game, resume_game(works, work, game)
        self.match = cast(Match[Any, Any], self._dealt.running)
        self.places: list[TableSeat] = []
        self.refresh()

    @property
    def own(self) -> TableSeat | None:
        return next((place for place in self.places if place.student.id == self._student_id), None)

    @property
    def awaited(self) -> TableSeat | None:
        """The person whom the game is waiting for."""
        match = self.match
        if match.awaits_computer or match.state.phase == "over":
            return None
        # With no one seat to move, any player may, and one who is here comes first.
        able = [
            place
            for place in self.places
            if place.who == match.mover
            or (match.mover is None and place.seat != KEEPER_SEAT and not place.is_taken_over)
        ]
        return max(able, key=lambda place: place.student.is_here, default=None)

    @property
    def is_followed(self) -> bool:
        return bool(self._works.where("follows = ?", self.work.id))

    def refresh(self) -> bool:
        """Takes in the others' moves, comings and goings. Says whether there were any."""
        store, sitting = self._works.store, "FROM places JOIN students ON id = student_id WHERE work_id = ?"
        students = store.records(Student, f"SELECT students.* {sitting} ORDER BY seat", self.work.id)
        rows = store.rows(f"SELECT seat, is_taken_over {sitting} ORDER BY seat", self.work.id)
        first = KEEPER_SEAT if self._dealt.options.keeper == "person" else 0
        with self._works.reading_back(self.work):
            if [seat for seat, _taken in rows] != [
                *range(first, self._dealt.options.players.count("person"))
            ]:
                raise IkydError(_("A seat is missing."))
        places = [
            TableSeat(seat, one, bool(taken)) for (seat, taken), one in zip(rows, students, strict=True)
        ]
        has_moved, has_changed = self.match.catch_up(), places != self.places
        if has_changed:
            self.places = places
            self.match.options = self._options()
        return has_moved or has_changed

    def _options(self) -> Options:
        players = [place for place in self.places if place.seat != KEEPER_SEAT]
        kinds: list[PlayerKind] = [STAND_IN if place.is_taken_over else "person" for place in players]
        keepers = [place for place in self.places if place.seat == KEEPER_SEAT and not place.is_taken_over]
        return replace(
            self.match.options,
            players=(*kinds, *self._dealt.options.players[len(kinds) :]),
            keeper="person" if keepers else "computer",
            names=tuple((place.student.nickname, place.student.picture) for place in players),
            keeper_name=keepers[0].student.nickname if keepers else "",
            device=self.own.who if self.own else None,
        )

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
            self._works.follow(self.work, self.match, must_be_whole=True)
            raise

    def next_game(self) -> Work:
        """A new secret for the same table, dealt once. The next student keeps it, or starts."""
        if self.match.winners is None:
            raise IllegalMove(_("The game is not over."))
        works = self._works
        with works.store.changing():
            if found := works.where("follows = ?", self.work.id):
                return found[0]
            first, *others = (place.student for place in self.places)
            work = _deal(works, self._game, self._dealt.options, [*others, first], self.work.id)
            self.refresh()
            gone = {one.student.id for one in self.places if one.is_taken_over and not one.student.is_here}
            table = SharedTable(works, work, self._game)
            for place in table.places:
                if place.student.id in gone:
                    table.hand_over(place.seat, to_computer=True)
            return work
