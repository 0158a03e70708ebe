"""In this scene, what remains is the rows of a truth table."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice, repeat
from typing import Any, NamedTuple, Self

from ikyd.common.errors import IllegalMove
from ikyd.common.feedback import NOTHING, Feedback, found, together
from ikyd.common.tex.finding import authored
from ikyd.common.translation import _, and_list, ngettext, quoted
from ikyd.inference.deduction.logic.reasons import value_clause, why_in_row
from ikyd.inference.deduction.logic.truth_panel import TruthPanel, letter_columns
from ikyd.inference.deduction.logic.truth_table import TruthTable
from ikyd.inference.deduction.statements import WordedClue
from ikyd.inference.panel import Note, Panel, PanelMode
from ikyd.inference.remaining import Remaining
from ikyd.rules.logic.propositions import TruthRow
from ikyd.rules.rule import GivenRule
from ikyd.teaching.scenes.blanks import as_markdown
from ikyd.teaching.scenes.figures import Figure
from ikyd.teaching.scenes.logic.argument_scene import ArgumentScene, JudgedCase
from ikyd.teaching.scenes.logic.judged_cases import Weighed, case_fault, case_reasons
from ikyd.teaching.scenes.moves import Choices
from ikyd.teaching.scenes.questions import Printed
from ikyd.teaching.scenes.scene import Blanks

# An answer key has an argument's table if it has up to this many rows, and this many premises.
_ROWS_IN_A_KEY = 8
_PREMISES_IN_A_KEY = 6


class ShownRow(NamedTuple):
    """This is a row, with a line about it, and whether each of some sentences is true in it and why."""

    row: TruthRow
    line: Feedback
    reasons: tuple[tuple[bool, Feedback], ...] = ()


@dataclass(frozen=True)
class RowExamples(Figure):
    """This shows some rows, with the English of each letter that has any."""

    macro = "row_examples"
    shown: tuple[ShownRow, ...]
    key: dict[str, str]
    # If there are any, each row has one before it.
    captions: tuple[Feedback, ...] = ()

    def read_aloud(self, lines: tuple[str, ...]) -> tuple[str, ...]:
        said = []
        for (row, line, reasons), caption in zip(self.shown, self.captions or repeat(""), strict=False):
            said += [
                f"{caption} {row_in_words(row)}. {line}".strip(),
                *(reason for _holds, reason in reasons),
            ]
        return (*said, *lines)


@dataclass(frozen=True)
class LetterKey(Figure):
    """This gives the English of each letter."""

    macro = "letter_key"
    meanings: tuple[tuple[str, str], ...]


def row_in_words(row: TruthRow) -> str:
    """Returns a row as clauses: p is true and q is false."""
    clauses = [value_clause(column.formula, row) for column in letter_columns(row.letters)]
    return and_list(clauses) or _("there is just one case")


@dataclass(frozen=True)
class TruthScene(ArgumentScene):
    remaining: TruthTable

    most_to_flip = 16

    @property
    def is_blank(self) -> bool:
        table = self.remaining
        return not (table.letters or table.clues or table.formulas or table.conclusion)

    def ready_for(self, rules: Iterable[GivenRule]) -> Self:
        table = self.remaining
        return self.leaving(table.with_letters_of([table.rule(str(rule)) for rule in rules]))

    def members(self) -> Iterator[tuple[int, TruthRow]]:
        return ((row.place, row) for row in self.remaining.rows.among(self.remaining.alive))

    def name_of(self, member: TruthRow) -> str:
        return member.name

    def member(self, name: str) -> TruthRow:
        """Returns the row with a name such as "p=T q=F", whose letters may come in any order."""
        letters, settings = self.remaining.letters, name.split()
        place = 0
        for letter in letters:
            place = 2 * place + (f"{letter}=F" in settings)
        row = TruthRow(letters, place)
        if sorted(settings) != sorted(row.name.split()):
            cause = _("{name} is not a row of this table. Its first row is {first}.")
            raise IllegalMove(cause.format(name=quoted(name), first=quoted(TruthRow(letters, 0).name, 200)))
        return row

    def instances(self, left: TruthTable, claim: GivenRule) -> list[TruthRow]:
        true_in = left.rows.where(left.rule(str(claim)))
        groups = (left.alive & true_in, left.alive & ~true_in)
        return [row for group in groups for row in islice(left.rows.among(group), 1)]

    def figure_of(self, shown: Sequence[tuple[TruthRow, Feedback]]) -> RowExamples:
        return RowExamples(tuple(ShownRow(row, line) for row, line in shown), self.remaining.key)

    def panel_of(
        self, judged: Remaining, notes: Mapping[int, Note], mode: PanelMode, among: int | None
    ) -> Panel:
        assert isinstance(judged, TruthTable)
        return judged.panel(notes, mode, among, with_verdict=self.shows_the_verdict(judged))

    def panel_supposing(
        self, panel: Panel, kept: TruthTable, lines: tuple[Feedback, ...], *, is_listed: bool
    ) -> Panel:
        """Also sets aside each row that is left but does not fit what is supposed."""
        assert isinstance(panel, TruthPanel)
        if panel.is_a_count:
            return replace(panel, supposition=lines)
        aside = Note("aside", _("Set aside"))
        rows = [
            one._replace(note=aside) if not one.clue and kept.why_not(one.row) else one for one in panel.rows
        ]
        return replace(panel, rows=tuple(rows), supposition=lines)

    def grounds(self) -> tuple[Figure | None, tuple[Feedback, ...]]:
        table = self.remaining
        if row := table.counterexample():
            count = table.refuting.bit_count()
            if count == 1:
                line = found("argument-only-counterexample", _("This is the only counterexample."))
            else:
                text = _("This is one of {n:,} counterexamples, and one is enough.")
                line = found("argument-one-of-several", text, n=count)
            return self._explained(row, line), ()
        if not table.alive:
            return None, (self.clash_lesson,)
        if table.after(0).is_valid:
            return None, (self.needed_line,)
        text = ngettext(
            "Just {n:,} row makes every premise true, and the conclusion is true there too.",
            "{n:,} rows make every premise true, and the conclusion is true in each of them.",
            table.count,
        )
        return None, (together(found("argument-true-in-all", text, n=table.count), self.needed_line),)

    def add_room_to_work(self, printed: Printed) -> None:
        """Also gives the key a table that is short enough, with its counterexamples marked."""
        super().add_room_to_work(printed)
        table = replace(self.remaining, formulas=(), shows_parts=False)
        if table.rows.count > _ROWS_IN_A_KEY or self.clue_count > _PREMISES_IN_A_KEY:
            return
        panel = table.panel(with_verdict=True)
        headings = [*table.letters, *(premise.our_words for premise in table.clues), f"∴ {table.conclusion}"]
        printed.key_table = [[_("Row"), *headings, ""]]
        for one in panel.rows:
            remark = _("Counterexample") if one.is_counterexample else ""
            if one.clue:
                remark = _("Out by premise {n}").format(n=one.clue.number)
            signs = [_("T") if value else _("F") for value in one.values]
            printed.key_table.append([str(one.row.place + 1), *signs, remark])

    def counterexample_choices(self) -> Choices:
        row = self.remaining.counterexample()
        assert row
        return tuple(sorted(row.name.split()))

    def judged_case(self, choices: Choices) -> JudgedCase:
        row = self.member(" ".join(choices))
        fault = case_fault(*self._weighed(row))
        return JudgedCase(not fault, row_in_words(row), fault, self._explained(row, NOTHING))

    def _explained(self, row: TruthRow, line: Feedback) -> RowExamples:
        """Returns the figure that says why each premise and the conclusion are true or false in a row."""
        return RowExamples((ShownRow(row, line, case_reasons(*self._weighed(row))),), self.remaining.key)

    def _weighed(self, row: TruthRow) -> tuple[list[Weighed], Weighed]:
        premises = [(premise.allows(row), premise.reason(row)) for premise in self.remaining.clues]
        conclusion = self.remaining.checked_conclusion()
        return premises, (conclusion.fits(row), why_in_row(conclusion, row))

    @property
    def key_figure(self) -> LetterKey | None:
        table = self.remaining
        meanings = tuple((letter, table.key[letter]) for letter in table.letters if letter in table.key)
        return LetterKey(meanings) if meanings else None

    def _in_words(self, premise: WordedClue[Any]) -> str:
        return _with_english(premise.our_words, premise.text)

    @property
    def _conclusion_in_words(self) -> str:
        return _with_english(str(self.remaining.conclusion), self.remaining.conclusion_text)

    @property
    def stated(self) -> tuple[str, ...]:
        if self.key_figure is None:
            return super().stated
        meanings = "; ".join(f"{letter}: {english}" for letter, english in self.key_figure.meanings)
        return (_("**Key:** {meanings}").format(meanings=as_markdown(meanings)), *super().stated)

    def blanks(self, latest: Self, *, is_strict: bool) -> Blanks:
        return super().blanks(latest, is_strict=is_strict) | {
            "counterexamples": lambda rule: latest._about(rule).remaining.refuting.bit_count(),
            "value": self._value,
        }

    def _value(self, question: str) -> str:
        """Fills a blank such as {{value: p → q @ p=T q=F}} with "true" or "false"."""
        text, _at, name = question.rpartition("@")
        formula = self.remaining.rule(text.strip())
        # The row may give just the formula's own letters, or any others as well.
        named = [self.remaining.rule(setting.partition("=")[0]) for setting in name.split()]
        row = TruthScene(TruthTable().with_letters_of([formula, *named])).member(name.strip())
        return _("true") if formula.fits(row) else _("false")

    @property
    def standing(self) -> str:
        table = self.remaining
        if self.is_blank:
            return _("no table")
        return _("{left:,} of {total:,} rows left").format(left=table.count, total=table.rows.count)


def _with_english(formula: str, english: str) -> str:
    if not english:
        return formula
    return authored(_("{formula} (“{english}”)").format(formula=formula, english=english), english)
