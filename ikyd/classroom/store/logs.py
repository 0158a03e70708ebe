"""A work's log of moves: adding to it, and reading it back past any row that is damaged."""

import time
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple, get_args

import msgspec

from ikyd.classroom.store.database import Store, Time, damaged
from ikyd.classroom.store.drafts import DraftFile
from ikyd.common.activity import Activity, Presses, Setup
from ikyd.common.errors import IkydError, IllegalMove
from ikyd.common.translation import _

MOST_MOVES = 100_000
_NUMBERED = f"work_id = ?1 AND number BETWEEN ?2 AND {MOST_MOVES} AND typeof(number) = 'integer'"
# How many later moves are tried after each stand-in.
_HORIZON = 50


class Work(NamedTuple):
    id: int
    class_id: int
    student_id: int | None
    activity: str
    kind: str
    material: str
    setup: str
    begun: Time
    follows: int | None


class StoredMove(NamedTuple):
    number: int
    name: str
    json: str
    made: Time


class Entry(NamedTuple):
    """A move, and the state after it. For one that `is_lost` it is a stand-in, which may be None."""

    move: Any
    made: float
    state: Any
    is_lost: bool


def stored_moves(store: Store, work: Work, first: int = 0) -> list[StoredMove]:
    sql = f"SELECT number, name, json, made FROM moves WHERE {_NUMBERED} ORDER BY number"
    return store.records(StoredMove, sql, work.id, first)


def draft_name(work: Work) -> str:
    # With the time in its name, it can't be taken for one that was made with another store.
    return f"{work.id}-{work.begun:.0f}"


def note_damage(store: Store, work: Work, move: int | None = None) -> None:
    who = store.value("SELECT nickname FROM students WHERE id = ?", work.student_id) or _("a table")
    text = _("{activity} of {who}") if move is None else _("move {n} in {activity} of {who}")
    store.damage.add(text.format(n=(move or 0) + 1, activity=work.activity, who=who))


def _decoded(types: dict[str, Any], row: StoredMove) -> Any:
    try:
        return msgspec.json.decode(row.json, type=types[row.name])
    except (KeyError, msgspec.MsgspecError):
        return None


def _applied(setup: Setup[Any, Any], state: Any, move: Any) -> Any:
    """None if the move is not allowed."""
    try:
        return setup.apply(state, move)
    except (IkydError, LookupError):
        return None


def _stand_in(setup: Setup[Any, Any], state: Any, name: str, later: Sequence[Any]) -> Any:
    """Of the set-up's `stand_ins`, the one after which the most of the later moves can be made."""

    def merit(first: Any) -> tuple[int, bool]:
        reached, made = state if first is None else _applied(setup, state, first), -1
        for move in (*later, None):
            if reached is not None:
                reached, made = move and _applied(setup, reached, move), made + 1
        # A move with no fields is known by its name alone.
        return made, type(first).__name__ == name and not first.__struct_fields__

    if not hasattr(setup, "stand_ins"):  # In a game, every later move rests on the lost one.
        raise damaged()
    return max((None, *setup.stand_ins), key=merit)


class StoredLog:
    """The journal of one work. Its drafts are those of the student whose screen it is."""

    def __init__(self, store: Store, work: Work, student_id: int | None = None) -> None:
        self._store, self._work, self.has_gaps = store, work, False
        self._drafts = DraftFile(store, student_id, draft_name(work))

    @property
    def drafts(self) -> Mapping[int, Presses]:
        return self._drafts.read()

    @drafts.setter
    def drafts(self, drafts: Mapping[int, Presses]) -> None:
        self._drafts.write(drafts)

    def entries(self, setup: Setup[Any, Any], state: Any, count: int) -> Iterator[Entry]:
        """Those after the first `count`, which led to `state`."""
        found = {row.number: row for row in stored_moves(self._store, self._work, count)}
        rows = [found.get(n) or StoredMove(n, "", "", 0) for n in range(count, max(found, default=-1) + 1)]
        types = {move.__name__: move for move in get_args(setup.moves)}
        moves = [_decoded(types, row) for row in rows]
        for at, (row, move) in enumerate(zip(rows, moves, strict=True)):
            after = move and _applied(setup, state, move)
            if is_lost := after is None:
                self.has_gaps = True
                note_damage(self._store, self._work, row.number)
                move = _stand_in(setup, state, row.name, moves[at + 1 : at + _HORIZON])
                after = state if move is None else setup.apply(state, move)
            yield Entry(move, row.made, state := after, is_lost)

    def caught_up(self, activity: Activity[Any, Any]) -> Activity[Any, Any]:
        if not (new := [*self.entries(activity.setup, activity.state, len(activity.log))]):
            return activity
        return Activity(activity.setup, (*activity.log, *(one.move for one in new)), new[-1].state)

    def add(self, count: int, moves: Sequence[Any]) -> None:
        store, work_id = self._store, self._work.id
        with store.changing():
            sql = f"SELECT (SELECT coalesce(max(number) + 1, 0) FROM moves WHERE {_NUMBERED}) FROM works"
            if store.value(f"{sql} WHERE id = ?1", work_id, 0) != count:
                raise IllegalMove(_("Something changed just before you pressed. Look, and try again."))
            for number, move in enumerate(moves, count):
                name, text = type(move).__name__, msgspec.json.encode(move).decode()
                store.change(
                    "INSERT INTO moves VALUES (?, ?, ?, ?, ?)", work_id, number, name, text, time.time()
                )
