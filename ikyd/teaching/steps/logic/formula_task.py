"""A step about formulas brings its own, so it suits any lesson, and shows nothing of the puzzle's."""

from collections.abc import Iterable
from dataclasses import dataclass

from ikyd.common.errors import IkydError, within
from ikyd.common.feedback import NOTHING, Feedback, found
from ikyd.common.translation import _, quoted
from ikyd.inference.deduction.logic.reasons import deciding_parts, value_clause, why_in_row
from ikyd.inference.deduction.logic.truth_table import TruthTable
from ikyd.rules.logic.propositions import Proposition, TruthRow
from ikyd.rules.logic.reading import proposition, tokens_in
from ikyd.teaching.scenes.blanks import filled
from ikyd.teaching.scenes.figures import Figure
from ikyd.teaching.scenes.questions import Namer, Printed
from ikyd.teaching.scenes.scene import Scene
from ikyd.teaching.steps.step import Task, Text, Walked

# A table with more letters than this is too long for a step.
MOST_LETTERS = 5
# An explanation works out no more of a formula's parts than this.
_MOST_REASONS = 3


@dataclass(frozen=True)
class TellingCase(Figure):
    """This shows a `row` that tells two meanings apart, if one does. It follows the outcome's first line."""

    table: TruthTable
    row: TruthRow | None

    def read_aloud(self, lines: tuple[str, ...]) -> tuple[str, ...]:
        if self.row is None:
            return lines
        said = []
        for letter, is_true in self.row.values.items():
            text = _("{sentence}: true.") if is_true else _("{sentence}: false.")
            english = self.table.key.get(letter, "").rstrip(".")
            said.append(text.format(sentence=f"{letter}, “{english}”" if english else letter))
        return (lines[0], *said, *lines[1:])


class FormulaTask(Task, kw_only=True):
    """With no `letters` of its own, the step uses the key of the argument on the table, if there is one."""

    scene_type = Scene
    has_clues_in_prompt = True

    letters: dict[str, Text] = {}
    why: str = ""

    @property
    def is_about_the_secret(self) -> bool:
        return False

    @property
    def notes(self) -> list[str]:
        return [*super().notes, self.why]

    @property
    def own_words(self) -> list[str]:
        return [*super().own_words, self.why]

    def meanings(self, scene: Scene) -> dict[str, str]:
        """Returns the English for each letter that has any."""
        if self.letters or not isinstance(scene.remaining, TruthTable):
            return self.letters
        return scene.remaining.key

    def table_of(self, scene: Scene, formulas: Iterable[Proposition]) -> TruthTable:
        """Returns a table with rows for these formulas' letters, and with the English for just those."""
        letters = TruthTable().with_letters_of(formulas).letters
        meanings = self.meanings(scene)
        return TruthTable(letters, meanings=tuple((one, meanings[one]) for one in letters if one in meanings))

    def check_letters(self, formulas: Iterable[Proposition]) -> None:
        """Raises an IkydError unless the step's own `letters` are letters, spelled as in the formulas."""
        with within("“letters”"):
            for letter in self.letters:
                if [(token.type, token) for token in tokens_in(letter)] != [("WORD", letter)]:
                    raise IkydError(_("{word} can’t be a letter of a formula.").format(word=quoted(letter)))
            TruthTable().with_letters_of([*formulas, *map(proposition, self.letters)])

    def afterword(self, scene: Scene) -> Feedback:
        """Returns what the author wrote for the student to read afterward."""
        return found("formula-why", "{why}", why=filled(self.why, scene)) if self.why else NOTHING

    def on_paper(self, walked: Walked, named: Namer) -> list[Printed]:
        """Gives the answer key the `why`, which a student with a worksheet has no other way to hear."""
        (printed,) = super().on_paper(walked, named)
        if self.why:
            printed.key += f"\n{walked.filled(self.why)}"
        return [printed]


def check_is_short(letters: tuple[str, ...]) -> None:
    if not letters:
        raise IkydError(_("its formulas have no letters, so there is no table to make."))
    if len(letters) > MOST_LETTERS:
        cause = _("its table has {n} letters. A step’s table can have up to {most}, which make {rows} rows.")
        raise IkydError(cause.format(n=len(letters), most=MOST_LETTERS, rows=2**MOST_LETTERS))


def reasons_in_row(formula: Proposition, row: TruthRow, known: Iterable[Proposition] = ()) -> list[Feedback]:
    """Returns the last few steps by which a row gives a formula its value. `known` parts need none."""
    settled = set(known)

    def steps(whole: Proposition) -> list[Proposition]:
        parts = [part for part in deciding_parts(whole, row) if part.parts and part not in settled]
        return [*(step for part in parts for step in steps(part)), whole]

    reasons, last = [], None
    for step in [*dict.fromkeys(steps(formula))][-_MOST_REASONS:]:
        if [*deciding_parts(step, row)] == [last]:
            why = _("So {verdict}.").format(verdict=value_clause(step, row))
        else:
            why = why_in_row(step, row)
        reasons.append(found("formula-in-row", "{why}", why=why, formula=step.text, row=row.name))
        last = step
    return reasons
