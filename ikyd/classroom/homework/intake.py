"""This module takes each handed-in file to its student, or to the tray if there is any doubt who that is."""

from contextlib import closing
from typing import NamedTuple

from ikyd.classroom.homework.collecting import Added, Collector
from ikyd.classroom.homework.handed_in import HandedIn, HandedWork
from ikyd.classroom.homework.incoming import Incoming
from ikyd.classroom.homework.merging import Arrival
from ikyd.classroom.homework.receipts import Receipt, faults_in, news, refusal
from ikyd.classroom.homework.tray import Tray, TrayFile
from ikyd.classroom.homework.whose.ledger import Ledger, LogRecord, prints_of, stamp_of
from ikyd.classroom.homework.whose.matching import Attribution, Matcher, label_in
from ikyd.classroom.homework.whose.signatures import Signature, signature_of
from ikyd.classroom.homework.whose.verdicts import Verdict
from ikyd.classroom.kinds.copies import Copies
from ikyd.classroom.kinds.kind import Kinds
from ikyd.classroom.people.names import loose_key
from ikyd.classroom.people.roster import Roster, Student
from ikyd.classroom.store.database import Store
from ikyd.classroom.store.digests import Material
from ikyd.classroom.store.works import Works
from ikyd.common.errors import IkydError
from ikyd.common.translation import _, and_list, ngettext, quoted
from ikyd.rules.deck import Deck


class WaitingFile(NamedTuple):
    """This is what the teacher is shown of a file in the tray."""

    file: TrayFile
    why: str
    likely: list[Student]
    # The name that it would give a new student.
    label: str


class _Delivery(NamedTuple):
    """A delivery is a readable file that was given to a class."""

    name: str
    file: HandedIn
    class_id: int
    signature: Signature
    verdict: Verdict


class HomeworkIntake:
    """An intake files homework by person, and carries out what the teacher decides about the tray."""

    def __init__(self, works: Works, copies: Copies, kinds: Kinds) -> None:
        self._works, self._copies, self._kinds = works, copies, kinds
        self._roster = Roster(works.store)
        self.ledger = Ledger(works, kinds)
        self.tray = Tray(works.store)

    def _delivery(self, incoming: Incoming, class_id: int) -> _Delivery:
        name, file, folder = incoming
        if isinstance(file, IkydError):
            raise file
        signature = signature_of(name, folder, file)
        verdict = Verdict(self._roster, self.ledger, Matcher(self._roster, class_id), file, signature)
        return _Delivery(name, file, class_id, signature, verdict)

    def take(self, incoming: Incoming, class_id: int | None = None) -> Receipt:
        """Takes a file into a class. With none given, that is its personal code's, or else the open one."""
        if isinstance(incoming.file, IkydError):
            return refusal(incoming.name, incoming.file)
        try:
            return self._take(incoming, incoming.file, class_id)._replace(name=incoming.name)
        except IkydError as error:
            return refusal(incoming.name, error)

    def _take(self, incoming: Incoming, file: HandedIn, class_id: int | None) -> Receipt:
        coded = self._roster.with_code(file.code)
        asked_for = class_id or self._roster.current.id
        delivery = self._delivery(incoming, class_id or (coded.class_id if coded else asked_for))
        twin = self._twin_in_tray(delivery)
        if twin and twin.is_discarded:
            text = _("You discarded this file before. You can put it back in the tray.")
            return Receipt(incoming.name, text, is_whole=True)
        if twin:
            # What made it doubtful still holds, though this copy may have lost the name or folder.
            delivery = self._delivery(twin.incoming(), delivery.class_id)
        if receipt := self._file_if_sure(delivery, asked_for):
            self._sweep(self.tray.same_as(file))
            if twin and receipt.is_whole:
                self.tray.delete(twin.id)
            return receipt
        faults = []
        if twin is None:
            added, contents = self._tried_out(file)
            faults = faults_in(added)
            if added.student is None:
                return refusal(incoming.name, " ".join(faults))
            self.tray.add(delivery.class_id, incoming, file, contents)
        elif class_id:
            self.tray.move(twin.id, class_id)
        sentences = [_("Waiting in the tray: {why}").format(why=delivery.verdict.attribution().doubt)]
        sentences += [_("Left out: {why}").format(why=fault) for fault in faults]
        return Receipt(incoming.name, " ".join(sentences), is_whole=False, is_waiting=True)

    def _twin_in_tray(self, delivery: _Delivery) -> TrayFile | None:
        """Returns the same file if it is in the tray. One with no name in it may be another student's."""
        verdict = delivery.verdict
        for twin in self.tray.same_as(delivery.file):
            seals = self._delivery(twin.incoming(), delivery.class_id).verdict.seals
            if verdict.seals.typed or verdict.is_unsigned or seals == verdict.seals:
                return twin
        return None

    def _tried_out(self, file: HandedIn) -> tuple[Added, str]:
        """Plays a file in a store in memory, and returns what came of it and a line on each activity."""
        lines = []
        with closing(Store()) as store:
            works = Works(store)
            added = Collector(works, self._copies, self._kinds).add(file.works, Roster(store).join)
            for work in works.where("1"):
                kind = self._kinds[work.kind]
                material = kind.material(works, work)
                title = kind.title(material)
                if isinstance(material, Deck):
                    title = _("A game with the deck {name}").format(name=quoted(title))
                count = sum(row.step is not None for row in kind.rows(works, work))
                text = ngettext("{title}: {n} answer", "{title}: {n} answers", count)
                lines.append(text.format(title=title, n=count) if count else title)
        return added, "\n".join(lines)

    def _file_if_sure(self, delivery: _Delivery, asked_for: int) -> Receipt | None:
        if owner := delivery.verdict.taken_before():
            sentences = self._about(delivery, owner, 0, asked_for)
            if not owner.is_removed and owner.class_id != delivery.class_id:
                sentences.append(_("If that is wrong, open them under Students, and move the work."))
            return Receipt(delivery.name, " ".join(sentences), is_whole=True)
        found = delivery.verdict.attribution()
        if found.doubt:
            return None
        return self._file(delivery, found.student, label_in(delivery.signature), asked_for, is_chosen=False)

    def _file(
        self, delivery: _Delivery, student: Student | None, label: str, asked_for: int, *, is_chosen: bool
    ) -> Receipt:
        """Files the works under a student, or under a new one with the label.

        Unless the teacher has chosen the student, a log goes on in its earlier work, whoever has that.
        """
        roster, file, verdict = self._roster, delivery.file, delivery.verdict
        cut_ids: set[int] = set()
        owners: dict[int, int] = {}

        def whose() -> Student:
            if student is None:
                newcomer = roster.add_student(delivery.class_id, label, file.nickname)
                return roster.give_new_code(newcomer.id) if roster.has_list(delivery.class_id) else newcomer
            if label and not student.label:
                roster.label(student.id, label)
            return roster.student(student.id)

        def filer(owner: Student, arrival: Arrival, work: HandedWork, material: Material) -> bool:
            if not is_chosen:
                owner = verdict.owner_of(work) or owner
            prints = prints_of(work, arrival.moves)
            record = LogRecord(owner.id, prints, stamp_of(file), 0, verdict.seals, arrival.moves)
            is_new, cut = self.ledger.file(file, work, record, arrival, material)
            cut_ids.update(cut)
            if is_new:
                owners[owner.id] = owners.get(owner.id, 0) + 1
            return is_new

        added = Collector(self._works, self._copies, self._kinds).add(file.works, whose, filer)
        faults = faults_in(added)
        if added.student is None:
            return refusal(delivery.name, " ".join(faults))
        sentences = []
        for student_id, count in (owners or {added.student.id: 0}).items():
            sentences += self._about(delivery, roster.student(student_id), count, asked_for)
        if cut_ids:
            text = _("Someone else had worked there first. Only their own answers count for {names}.")
            sentences.append(
                text.format(names=and_list([roster.student(each).name for each in sorted(cut_ids)]))
            )
        sentences += [_("Left out: {why}").format(why=fault) for fault in faults]
        return Receipt(delivery.name, " ".join(dict.fromkeys(sentences)), is_whole=not faults)

    def _about(self, delivery: _Delivery, student: Student, count: int, asked_for: int) -> list[str]:
        """Returns sentences that say who has a file's work, and in how many activities it was new."""
        sentences = [news(student, count)]
        if student.is_removed:
            sentences.append(_("You have removed this student."))
        elif student.class_id != asked_for:
            title = self._roster.class_of(student).title
            sentences.append(_("They are in {title}.").format(title=title))
        name = delivery.signature.typed_name
        if name and loose_key(name) != loose_key(student.label):
            sentences.append(_("The name on this file is {name}.").format(name=quoted(name)))
        return sentences

    def _sweep(self, files: list[TrayFile]) -> list[Receipt]:
        """Files those of the tray's files that are no longer in doubt."""
        receipts = []
        for file in files:
            incoming = file.incoming()
            if file.is_discarded or isinstance(incoming.file, IkydError):
                continue
            receipt = self._file_if_sure(self._delivery(incoming, file.class_id), file.class_id)
            if receipt and receipt.is_whole:
                self.tray.delete(file.id)
                receipts.append(receipt)
        return receipts

    def waiting(self) -> list[WaitingFile]:
        """Returns the tray's files, each with its doubt as the classes stand."""
        return [self._waiting(file) for file in self.tray.waiting()]

    def _waiting(self, file: TrayFile) -> WaitingFile:
        incoming = file.incoming()
        if isinstance(incoming.file, IkydError):
            return WaitingFile(file, refusal(file.name, incoming.file).message, [], "")
        delivery = self._delivery(incoming, file.class_id)
        found: Attribution = delivery.verdict.attribution()
        why = found.doubt or _("The class has changed since this file came. Say whose it is.")
        likely = [found.student] if found.student else list(found.likely)
        return WaitingFile(file, why, likely, label_in(delivery.signature))

    def file_under(self, file_id: int, student_id: int) -> list[Receipt]:
        """Files a waiting file under a student of any class, and with it any others that this settles."""
        student = self._roster.student(student_id)
        if student.is_removed:
            raise IkydError(_("That student is no longer in this class."))
        return self._settle(file_id, student.class_id, student, "")

    def file_as_new(self, file_id: int, class_id: int, label: str) -> list[Receipt]:
        """Files a waiting file under a new student, who joins the class's list if it has one."""
        if not label.strip():
            raise IkydError(_("Type the new student’s name first."))
        if not self._roster.class_with(class_id):
            raise IkydError(_("That class has been deleted."))
        return self._settle(file_id, class_id, None, " ".join(label.split()))

    def _settle(self, file_id: int, class_id: int, student: Student | None, label: str) -> list[Receipt]:
        delivery = self._delivery(self.tray.file(file_id).incoming(), class_id)
        added, _contents = self._tried_out(delivery.file)
        if added.student is None:
            raise IkydError(refusal(delivery.name, " ".join(faults_in(added))).message)
        receipt = self._file(delivery, student, label, class_id, is_chosen=True)
        self.tray.delete(file_id)
        return [receipt, *self._sweep(self.tray.waiting())]
