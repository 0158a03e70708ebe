"""A verdict on a file weighs its signature against the files that came before it."""

from typing import NamedTuple

from ikyd.classroom.homework.handed_in import HandedIn, HandedWork
from ikyd.classroom.homework.whose.ledger import (
    Ledger,
    LogRecord,
    Seals,
    digest_of,
    prints_of,
    source_of,
    stamp_of,
)
from ikyd.classroom.homework.whose.matching import Attribution, Matcher, label_in, no_name, removed
from ikyd.classroom.homework.whose.shared_logs import answers_in, restarts_in, shared_length
from ikyd.classroom.homework.whose.signatures import Signature
from ikyd.classroom.people.names import loose_key, words_of
from ikyd.classroom.people.roster import Roster, Student
from ikyd.common.translation import _


class _Overlap(NamedTuple):
    """One of a file's logs and a recorded one are the same, as far as the shorter goes."""

    work: HandedWork
    record: LogRecord
    # What the longer one has besides.
    rest: list[str]

    @property
    def is_covered(self) -> bool:
        return len(self.work.moves) <= len(self.record.prints)

    @property
    def has_restart(self) -> bool:
        return bool(restarts_in(self.rest))


class Verdict:
    """This says whose one file is, when it is given to the matcher's class."""

    def __init__(
        self, roster: Roster, ledger: Ledger, matcher: Matcher, file: HandedIn, signature: Signature
    ) -> None:
        self._roster, self._ledger, self._matcher = roster, ledger, matcher
        self._file, self._signature = file, signature
        self._found = matcher.find(signature)
        self.seals = self._seals()
        self._overlaps = [overlap for work in file.works for overlap in self._overlaps_of(work)]
        self._signed = [overlap for overlap in self._overlaps if self._is_signed_alike(overlap.record)]

    def _seals(self) -> Seals:
        code, name, lms, outer_name, _is_a_folder, _pieces = self._signature
        outer_names = []
        if not (code or name or lms.id):
            outer_names = self._matcher.pieces_that_name(self._signature) or [outer_name]
        names = [loose_key(each) for each in (name, lms.name, *outer_names)]
        lasting_id = lms.id if lms.is_id_lasting else ""
        # Next week's "Ann" or "homework" may be anyone.
        is_particular = code or lasting_id or len(words_of(name)) > 1 or len(words_of(lms.name)) > 1
        return Seals(
            typed=digest_of(code, loose_key(name)) if code or name else "",
            signer=digest_of(code, lms.id, names) if code or lms.id or any(names) else "",
            alias=digest_of(code, lasting_id, names) if is_particular else "",
            is_clear=not self._found.fits_several,
        )

    def _overlaps_of(self, work: HandedWork) -> list[_Overlap]:
        records = self._ledger.records(self._file, work)
        prints = prints_of(work, work.rows()) if records else []
        overlaps = []
        for record in records:
            short, long = sorted((prints, record.prints), key=len)
            if short and shared_length(short, long) == len(short):
                overlaps.append(_Overlap(work, record, list(long[len(short) :])))
        return overlaps

    def _is_signed_alike(self, record: LogRecord) -> bool:
        if self.seals.signer and self.seals.signer == record.seals.signer:
            return True
        return record.seals.is_clear and self._is_typed_alike(record)

    def _is_typed_alike(self, record: LogRecord) -> bool:
        return bool(self.seals.typed) and self.seals.typed == record.seals.typed

    def _owners(self, overlaps: list[_Overlap]) -> list[Student]:
        """Returns who has the overlaps' works, with the owner of the longest log first."""
        longest_first = sorted(overlaps, key=lambda overlap: -len(overlap.record.prints))
        ids = dict.fromkeys(overlap.record.student_id for overlap in longest_first)
        return [self._roster.student(student_id) for student_id in ids]

    def _cover_all(self, overlaps: list[_Overlap]) -> bool:
        """Says whether the overlaps' records have every move that is in the file."""
        covered = [overlap.work for overlap in overlaps if overlap.is_covered]
        return bool(covered) and all(work in covered for work in self._file.works if work.moves)

    @property
    def is_unsigned(self) -> bool:
        """Says whether the file has no name, or only a file name that is like no student's on the list."""
        signature, found = self._signature, self._found
        if signature.code or signature.typed_name or signature.lms.id or signature.is_outer_a_folder:
            return False
        return not self.seals.signer or (self._matcher.has_list and not (found.student or found.likely))

    def owner_of(self, work: HandedWork) -> Student | None:
        """Returns who has the work that this log continues, if its last file was signed in the same way."""
        overlaps = [overlap for overlap in self._signed if overlap.work is work]
        owners = [owner for owner in self._owners(overlaps) if not owner.is_removed]
        return owners[0] if owners else None

    def taken_before(self) -> Student | None:
        """Returns who has the file's moves, if they have all been taken in and it tells us nothing more."""
        same = []
        for overlap in self._overlaps:
            record = overlap.record
            if overlap in self._signed or self._is_typed_alike(record):
                # An earlier file shows how far its student had got, in case another person went on.
                is_earlier = overlap.work.is_timed and stamp_of(self._file) < record.stamp
                is_same = (
                    not (overlap.rest or is_earlier) or self._roster.student(record.student_id).is_removed
                )
            elif self.is_unsigned:
                is_same = not overlap.rest or (overlap.work.is_timed and not overlap.has_restart)
            else:
                # The earlier file had no signature, or came in format 1, which kept none.
                student = self._found.student
                is_anothers = student and student.id != record.student_id
                has_label = bool(self._roster.student(record.student_id).label)
                is_same = has_label and not (record.seals.signer or is_anothers or overlap.rest)
            if is_same:
                same.append(overlap)
        return self._owners(same)[0] if self._cover_all(same) else None

    def attribution(self) -> Attribution:
        found = self._remembered() or self._found
        if found.student and found.student.is_removed:
            return removed(found.student)
        if not found.doubt:
            found = self._unless_anothers(found)
        if not found.doubt:
            return found
        earlier = [owner for owner in self._owners(self._overlaps) if not owner.is_removed]
        if found.fits_several and len(earlier) == 1 and earlier[0] in found.likely:
            text = _("It begins like a file that went to {name} ({nickname}).")
            hint = text.format(name=earlier[0].name, nickname=earlier[0].nickname)
            found = found._replace(doubt=f"{found.doubt} {hint}")
        return found._replace(likely=[*dict.fromkeys([*found.likely, *earlier])])

    def _remembered(self) -> Attribution | None:
        """Returns what earlier files, and the teacher's word on them, add to the signature."""
        found, seals, source = self._found, self.seals, source_of(self._file)
        if not seals.signer:
            return self._nameless()
        if found.fits_several:
            # Whoever starts again may be the other person whom the signature fits.
            signed = [each for each in self._signed if each.record.seals.signer == seals.signer]
            return self._if_only_continued(signed)
        if owners := self._owners(self._signed):
            is_in_their_class = found.student and found.student.class_id == owners[0].class_id
            return None if is_in_their_class else Attribution(owners[0])
        if found.student:
            return None
        condition = "class_id = ? AND (source = ? AND signer = ? OR alias = ? AND alias != '')"
        owners = self._ledger.owners(condition, self._matcher.class_id, source, seals.signer, seals.alias)
        return Attribution(owners[0]) if len(owners) == 1 else None

    def _if_only_continued(self, overlaps: list[_Overlap]) -> Attribution | None:
        """Finds the student whose works the file goes on with, if it begins nothing and restarts nothing."""
        continuing = [overlap for overlap in overlaps if not overlap.has_restart]
        continued = [overlap.work for overlap in continuing]
        owners = self._owners(continuing)
        if len(owners) == 1 and all(work in continued for work in self._file.works):
            return Attribution(owners[0])
        return None

    def _nearest_overlaps(self) -> list[_Overlap]:
        """Returns for each log the records most like it, of those with moves of their student's own."""
        nearest = []
        for work in self._file.works:
            own = [each for each in self._overlaps if each.work is work and not each.record.is_empty]
            least = min((len(overlap.rest) for overlap in own), default=0)
            nearest += [overlap for overlap in own if len(overlap.rest) == least]
        return nearest

    def _nameless(self) -> Attribution | None:
        """Returns the attribution for a file that says nothing of its student but, perhaps, a nickname."""
        timed = [overlap for overlap in self._overlaps if overlap.work.is_timed]
        is_signed = any(overlap.record.seals.signer for overlap in timed)
        if not is_signed and (found := self._if_only_continued(timed)):
            return found
        if self._matcher.has_list or not self._file.nickname:
            return no_name()
        # With no list, a page's nickname stands for whoever uses it, until someone there gives a name.
        owners = self._ledger.owners(
            "source = ? AND class_id = ?", source_of(self._file), self._matcher.class_id
        )
        if len(owners) > 1 or is_signed:
            return no_name(owners)
        return Attribution(owners[0]) if owners else None

    def _unless_anothers(self, found: Attribution) -> Attribution:
        """Returns the attribution, or a doubt if the moves may be those of a student with another name."""
        student = found.student
        own_works = [overlap.work for overlap in self._signed]
        others = [
            overlap
            for overlap in self._nearest_overlaps()
            if overlap not in self._signed
            and not (student and student.id == overlap.record.student_id)
            # An earlier file of the student's own has settled where their moves begin.
            and not (overlap.work in own_works and overlap.is_covered and overlap.rest)
        ]
        if (
            student
            or self._signature.typed_name
            or self._signature.lms.id
            or self._signature.is_outer_a_folder
        ):
            # Two people's notebooks may have the same moves by chance.
            others = [overlap for overlap in others if overlap.work.is_timed]
        is_restarted = any(overlap.has_restart for overlap in others)
        others = [overlap for overlap in others if not overlap.has_restart]
        if not others:
            return found
        owner = self._owners(others)[0]
        if not (student or is_restarted or owner.label or owner.is_removed) and label_in(self._signature):
            return Attribution(owner)  # They have given their name at last.
        stamp = stamp_of(self._file)
        is_same = self._cover_all(others) and any(overlap.record.stamp == stamp for overlap in others)
        if is_same:
            text = _("It is the same as a file from {name}, but has another name on it.")
        elif any(answers_in(overlap.rest) or not overlap.work.is_timed for overlap in others):
            text = _("It shares its first moves with a file from {name}, and nobody started again.")
        else:
            return found
        return Attribution(doubt=text.format(name=owner.name), likely=[student] if student else [])
