"""These two tabs show who is in a class and what they may open. The first also puts mistakes right."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ikyd.classroom.corrections import history, merging, moving, removing, seats, splitting, undoing
from ikyd.classroom.corrections.history import called
from ikyd.classroom.homework.tray import delete_with_files
from ikyd.classroom.people.devices import free_device, move_to_device
from ikyd.classroom.people.labels import by_name, name_order
from ikyd.classroom.people.roster import Class, Student
from ikyd.common.errors import IllegalMove
from ikyd.common.translation import _, quoted
from ikyd.screens.console.class_state import ClassState
from ikyd.screens.console.student_work import PieceOfWork, pieces_of, when
from ikyd.screens.console.tab import Tab
from ikyd.screens.registry import GAMES, activities
from ikyd.screens.screen import Confirm, whole_number


class _Choosing(NamedTuple):
    """The teacher is choosing a second student, for the purpose of "work", "merge" or "device"."""

    purpose: str
    class_id: int
    piece: PieceOfWork | None = None
    cuts: tuple[splitting.Cut, ...] = ()
    # With no cut, all of the piece is moved.
    cut: splitting.Cut | None = None


class StudentsTab(Tab):
    """This tab shows a class's list, one student's page, or the class's changes."""

    title = _("Students")
    template = "students"

    def __init__(self, room: ClassState) -> None:
        super().__init__(room)
        # The ids of the class that was chosen, and of the one that was open then.
        self._chosen = (0, 0)
        self._go()

    def _go(self, student_id: int = 0, *, shows_changes: bool = False) -> None:
        """Turns to a page, with nothing left over from the last."""
        self._student_id = student_id
        self._shows_changes = shows_changes
        self._choosing: _Choosing | None = None
        # The ids of the change that was just made, and of one that could not be undone.
        self._latest = self._refused = 0
        # The names by which students were sorted before the teacher typed, so that no row moves meanwhile.
        self._sorted_as: dict[int, str] = {}

    @property
    def place(self) -> tuple[object, str]:
        return (
            self._student_id,
            self._shows_changes,
            self._latest,
        ), "dialog" if self._choosing else "heading"

    @property
    def shown_class(self) -> Class:
        """Returns the class on show. It is the open one, unless another was chosen since that was opened."""
        chosen, open_then = self._chosen
        current = self.room.current
        if open_then != current.id:
            return current
        return next((one for one in self.room.roster.classes() if one.id == chosen), current)

    def _students(self, class_id: int) -> list[Student]:
        students = self.room.roster.students(class_id)
        return sorted(
            students, key=lambda one: name_order(one._replace(label=self._sorted_as.get(one.id, one.label)))
        )

    def names(self) -> dict[str, object]:
        store = self.room.store
        shown = self.shown_class
        students = self._students(shown.id)
        student = next((one for one in students if one.id == self._student_id), None)
        changes = history.of_class(store, shown.id)
        if student:
            changes = [change for change in changes if student.id in (change.giver, change.taker)]
        choosing = self._choosing if student else None
        return {
            "classes": self._class_titles(),
            "shown": shown,
            "students": students,
            "is_unsorted": students != by_name(students),
            "student": student,
            "work": pieces_of(self.room.works, student.id) if student else [],
            "shows_changes": self._shows_changes,
            "changes": changes,
            "latest": next((change for change in changes if change.id == self._latest), None),
            "refused": self._refused,
            "removed": removing.removed_students(store, shown.id),
            "choosing": choosing,
            "others": self._others(choosing) if choosing else [],
            "in_words": partial(history.in_words, store, class_id=shown.id),
            "obstacle": partial(undoing.obstacle, self.room.works),
            "called": called,
            "when": when,
        }

    def _class_titles(self) -> dict[int, str]:
        titles = {one.id: one.title for one in self.room.roster.classes()}
        return titles | {self.room.current.id: _("{name} (open now)").format(name=self.room.current.title)}

    def _others(self, choosing: _Choosing) -> list[Student]:
        """Returns the students to choose from. Of those with a device that is here, the newest is first."""
        others = [one for one in self._students(choosing.class_id) if one.id != self._student_id]
        if choosing.purpose == "device":
            return sorted((one for one in others if one.is_here), key=lambda one: -one.id)
        return others

    def _student(self, number: str | int) -> Student:
        return history.in_class(self.room.store, whole_number(str(number)))

    def _correct(self, correction: Callable[[], int], student_id: int = 0) -> None:
        """Makes a correction, and turns to a student's page or the list, where it can be undone."""
        latest = correction()
        self._go(student_id)
        self._latest = latest

    # Finding one's way

    def on_show_class(self, number: str) -> None:
        self._chosen = whole_number(number), self.room.current.id
        self._go()

    def on_student(self, number: str) -> None:
        self._go(self._student(number).id)

    def on_everyone(self, _value: str) -> None:
        self._go()

    def on_changes(self, _value: str) -> None:
        self._go(shows_changes=True)

    def on_close(self, _value: str) -> None:
        self._choosing = None

    def on_address(self, value: str) -> None:
        if value in self.room.joining.others:
            self.room.store.remember("address", value)

    def on_label(self, value: str) -> None:
        number, _colon, label = value.partition(":")
        student = self._student(number)
        self._sorted_as.setdefault(student.id, student.label)
        self.room.roster.label(student.id, label)

    # Devices

    def on_device(self, _value: str) -> None:
        self._choosing = _Choosing("device", self._student(self._student_id).class_id)

    def on_sign_out(self, number: str) -> Confirm:
        student = self._student(number)
        title = _("Sign out the device of {who}?").format(who=called(student))
        text = _("Their work is kept, and the device can join again.")
        return Confirm(title, text, _("Yes, sign it out"), partial(free_device, self.room.roster, student.id))

    def on_move(self, value: str) -> Confirm:
        """Asks whether to move a student to another's device. The value is their two ids, as in "4:31"."""
        number, _colon, other_number = value.partition(":")
        student = self._student(number)
        other = self._student(other_number)
        self._choosing = None
        title = _("Move {who} to another device?").format(who=called(student))
        text = _(
            "The device that shows {other} will show {who}, with all of their work. "
            "Any work by {other} is kept."
        ).format(who=student.nickname, other=other.nickname)
        move = partial(move_to_device, self.room.roster, student.id, other.id)
        return Confirm(title, text, _("Yes, move the seat"), move)

    # Moving work

    def on_piece(self, key: str) -> None:
        """Asks whose work one of the student's pieces is."""
        student = self._student(self._student_id)
        piece = next((one for one in pieces_of(self.room.works, student.id) if one.key == key), None)
        if piece is None:
            raise IllegalMove(_("{who} no longer has that work.").format(who=called(student)))
        cuts = tuple(splitting.cuts(self.room.works, piece.work))
        self._choosing = _Choosing("work", student.class_id, piece, cuts)

    def on_cut(self, number: str) -> None:
        if self._choosing:
            cut = next((one for one in self._choosing.cuts if str(one.number) == number), None)
            self._choosing = self._choosing._replace(cut=cut)

    def on_their_class(self, number: str) -> None:
        if self._choosing:
            self._choosing = self._choosing._replace(class_id=whole_number(number))

    def on_give(self, number: str) -> Confirm | None:
        """Asks whether to give the piece to the student with this id."""
        choosing, self._choosing = self._choosing, None
        if choosing is None or choosing.piece is None:
            return None
        works = self.room.works
        piece, cut = choosing.piece, choosing.cut
        giver, taker = moving.giver_and_taker(works.store, self._student_id, whole_number(number))
        ending = (giver.id, taker.id, piece.title)
        if cut:
            text = _("{taker} gets the answers from step {step} on, and {giver} keeps the earlier ones.")
            move = partial(splitting.move_part, works, piece.work.id, cut.number, *ending)
        elif piece.seat is None:
            text = _("All of it will count for {taker}, and no longer for {giver}.")
            move = partial(moving.move_work, works, piece.work.id, *ending)
        else:
            if seats.seat_in(works.store, piece.work.id, taker.id) is not None:
                text = _("{giver} and {taker} both sat at this table, so they will swap seats.")
            elif reason := seats.why_not_seated(works, piece.work, taker):
                raise IllegalMove(reason)
            else:
                text = _("The seat and its moves will count for {taker}, and no longer for {giver}.")
            move = partial(seats.move_seat, works, piece.work.id, piece.seat, *ending)
        text = text.format(giver=called(giver), taker=called(taker), step=cut.step + 1 if cut else 0)
        title = _("Move {title} to {who}?").format(title=quoted(piece.title), who=taker.name)
        return Confirm(title, text, _("Yes, move it"), partial(self._correct, move, giver.id))

    # Merging and removing

    def on_same_person(self, _value: str) -> None:
        self._choosing = _Choosing("merge", self._student(self._student_id).class_id)

    def on_merge(self, value: str) -> Confirm:
        """Asks whether to merge one student into another. The value is their two ids, as in "31:4"."""
        self._choosing = None
        number, _colon, other_number = value.partition(":")
        works = self.room.works
        giver, taker = merging.who_stays(works, whole_number(number), whole_number(other_number))
        title = _("Merge {giver} into {taker}?").format(giver=giver.name, taker=taker.name)
        text = " ".join(merging.consequences(works, giver, taker))
        merge = partial(merging.merge_students, works, GAMES, giver.id, taker.id)
        return Confirm(title, text, _("Yes, merge them"), partial(self._correct, merge, taker.id))

    def on_remove(self, number: str) -> Confirm:
        student = self._student(number)
        title = _("Remove {who}?").format(who=called(student))
        text = _("They and their work leave the class and its results. You can put them back.")
        if seats.games_going_on(self.room.works, student):
            text += " " + _("The computer takes their seat at their table.")
        remove = partial(removing.remove_student, self.room.works, GAMES, student.id)
        return Confirm(title, text, _("Yes, remove them"), partial(self._correct, remove))

    def on_put_back(self, number: str) -> None:
        removing.put_back(self.room.works, GAMES, whole_number(number))
        self._go(whole_number(number))

    def on_delete_for_good(self, number: str) -> Confirm:
        student = removing.removed_student(self.room.store, whole_number(number))
        title = _("Delete {who} for good?").format(who=called(student))
        text = _("Their name, answers and writing will be gone. This can’t be undone.")
        delete = partial(delete_with_files, self.room.store, student.id)
        return Confirm(title, text, _("Yes, delete them"), delete)

    # Undoing

    def on_undo(self, number: str) -> Confirm | None:
        """Undoes a change at once, or asks first if that affects later work, or shows why it can't."""
        works = self.room.works
        change = undoing.correction_numbered(works.store, whole_number(number))
        if undoing.obstacle(works, change):
            self._refused = change.id
            return None
        if warnings := undoing.warnings(works, change):
            text = " ".join([history.in_words(works.store, change, self.shown_class.id), *warnings])
            return Confirm(_("Undo this change?"), text, _("Yes, undo it"), partial(self._undo, change.id))
        self._undo(change.id)
        return None

    def _undo(self, change_id: int) -> None:
        undoing.undo(self.room.works, GAMES, change_id)
        self._refused = 0


class ActivitiesTab(Tab):
    title = _("Activities")
    template = "activities"

    def names(self) -> dict[str, object]:
        return {"activities": activities(self.room.library.listings), "faults": self.room.library.faults}

    def on_offer(self, key: str) -> None:
        """Hides an activity from the students, or offers a hidden one again."""
        if key in activities(self.room.library.listings):
            self.room.roster.replan(hidden=tuple(sorted({*self.room.current.plan.hidden} ^ {key})))

    def on_offer_all(self, value: str) -> None:
        hidden = () if value == "yes" else tuple(activities(self.room.library.listings))
        self.room.roster.replan(hidden=hidden)
