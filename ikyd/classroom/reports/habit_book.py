"""Each student's signs of each habit, read from their lessons, practice and games."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple, cast

from ikyd.classroom import game_tables
from ikyd.classroom.kinds.stored_games import resume_game, resume_who
from ikyd.classroom.people.roster import Class, Roster
from ikyd.classroom.reports.attempts import Attempts
from ikyd.classroom.store.database import Damaged
from ikyd.classroom.store.logs import Work
from ikyd.classroom.store.works import Works
from ikyd.common.translation import _
from ikyd.games.match import Match
from ikyd.games.spec import GameSpec
from ikyd.games.who.game import KIND as WHO
from ikyd.games.who.game import WhoGame
from ikyd.rules.cards import Card
from ikyd.teaching.habits import (
    HABITS,
    Habit,
    Sign,
    of_a_question,
    of_a_statement,
    of_a_test,
    of_naming,
    signs_of,
)


class Sighting(NamedTuple):
    where: str
    sign: Sign


class HabitCount(NamedTuple):
    habit: Habit
    chances: list[Sighting]

    @property
    def shown(self) -> int:
        return sum(one.sign.is_shown for one in self.chances)

    @property
    def finding(self) -> str:
        return self.habit.finding(len(self.chances), self.shown)


class HabitRow(NamedTuple):
    class_name: str
    nickname: str
    label: str
    habit: str
    chances: int
    shown: int
    finding: str


class HabitBook:
    """It works out each answer's signs once, and each game's once for each length of its log."""

    def __init__(self, works: Works, attempts: Attempts, games: Mapping[str, GameSpec]) -> None:
        self._works, self._attempts, self._games = works, attempts, games
        self._of_answers: dict[tuple[object, ...], list[Sign]] = {}
        self._of_games: dict[int, tuple[int, list[tuple[int, Sighting]]]] = {}

    def counts(self, class_id: int) -> dict[int, list[HabitCount]]:
        """By each student's id, one for every habit."""
        students = Roster(self._works.store).students(class_id)
        found: dict[int, dict[Habit, list[Sighting]]] = {
            one.id: {habit: [] for habit in HABITS} for one in students
        }
        for student, seen in (*self._in_lessons(class_id), *self._in_games(class_id)):
            if student in found:
                found[student][seen.sign.habit].append(seen)
        return {student: [HabitCount(*pair) for pair in habits.items()] for student, habits in found.items()}

    def rows(self, of: Class) -> list[HabitRow]:
        counts = self.counts(of.id)
        return [
            HabitRow(
                of.title,
                student.nickname,
                student.label,
                one.habit.name,
                len(one.chances),
                one.shown,
                one.finding,
            )
            for student in Roster(self._works.store).students(of.id)
            for one in counts.get(student.id, ())
        ]

    def _in_lessons(self, class_id: int) -> Iterator[tuple[int, Sighting]]:
        """Only a step's first answer counts, since the second was made after seeing the right one."""
        for attempt in self._attempts.of_class(class_id):
            for at, one in sorted(attempt.answered.items()):
                if (key := (attempt.lesson, at, one.scene, one.choices)) not in self._of_answers:
                    self._of_answers[key] = [*signs_of(attempt.lesson.steps[at], one.scene, one.choices)]
                where = _("{lesson}, step {n}").format(lesson=attempt.lesson.title, n=at + 1)
                yield from (
                    (attempt.work.student_id or 0, Sighting(where, sign)) for sign in self._of_answers[key]
                )

    def _in_games(self, class_id: int) -> Iterator[tuple[int, Sighting]]:
        sql = "SELECT id, count(*) FROM moves JOIN works ON id = work_id WHERE class_id = ? GROUP BY id"
        lengths = dict(self._works.store.rows(sql, class_id))
        for work in self._works.where("class_id = ?", class_id):
            if work.kind in (*self._games, WHO) and work.id in lengths:
                with suppress(Damaged):
                    if self._of_games.get(work.id, (0,))[0] != lengths[work.id]:
                        self._of_games[work.id] = (
                            lengths[work.id],
                            [
                                *(
                                    self._in_who(work)
                                    if work.kind == WHO
                                    else self._in_game(work, self._games[work.kind])
                                )
                            ],
                        )
                    yield from self._of_games[work.id][1]

    def _in_who(self, work: Work) -> Iterator[tuple[int, Sighting]]:
        running = resume_who(self._works, work)
        (left, named), game = running.state, cast(WhoGame, running.activity.setup)
        for clue, card in zip(left.clues, named, strict=True):
            before = left.after(clue.number - 1)
            signs = (
                of_naming(card, before, game.questions(before))
                if card
                else of_a_question(clue.rule, clue.text, before, game.questions(before))
            )
            yield from ((work.student_id or 0, Sighting(_("Who is it? The game"), sign)) for sign in signs)

    def _in_game(self, work: Work, game: GameSpec) -> Iterator[tuple[int, Sighting]]:
        """Moves count only where they are surely one student's own."""
        match: Match[Any, Any]
        owners: dict[int | None, int]
        if work.student_id is None:
            table = game_tables.SharedTable(self._works, work, game)
            match, owners = (
                table.match,
                {one.seat: one.student.id for one in table.places if not one.is_taken_over},
            )
        else:
            running = resume_game(self._works, work, game).running
            if (
                not isinstance(running, Match)
                or running.options.people != 1
                or running.options.keeper == "person"
            ):
                return
            match, owners = (
                running,
                dict.fromkeys([None, running.options.players.index("person")], work.student_id),
            )
        for seat, seen, chosen, hand in match.choices():
            if seat in owners:
                signs = (
                    of_a_test(chosen, seen, hand)
                    if isinstance(chosen, Card)
                    else of_a_statement(chosen, seen)
                )
                yield from ((owners[seat], Sighting(game.title, sign)) for sign in signs)
