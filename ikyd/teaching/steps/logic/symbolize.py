"""In this step the student puts a sentence into symbols."""

from dataclasses import dataclass, replace

from ikyd.common.errors import IkydError
from ikyd.common.feedback import NOTHING, Feedback, found, together
from ikyd.common.translation import _, quoted
from ikyd.rules.logic.propositions import Proposition, TruthRow
from ikyd.rules.logic.reading import proposition
from ikyd.rules.logic.rows import TruthRows
from ikyd.rules.logic.spelling import grouped, lacks_parentheses, typed_formula
from ikyd.teaching.answers.logic.formula_answers import FormulaQuestion, FormulaWriting
from ikyd.teaching.scenes.moves import Choices
from ikyd.teaching.scenes.questions import Mark, Outcome, headed
from ikyd.teaching.scenes.scene import Scene
from ikyd.teaching.steps.logic.formula_task import FormulaTask, TellingCase, reasons_in_row
from ikyd.teaching.steps.step import Text, only

# The keypad has room for this many letters.
MOST_IN_THE_KEY = 12


@dataclass(frozen=True)
class Symbolized(TellingCase):
    """This shows the student's formula as we group it. What is `folded` waits, in case they try again."""

    yours: str = ""
    english: str = ""
    folded: tuple[Feedback, ...] = ()


class Symbolize(FormulaTask, tag="symbolize"):
    """The student writes a sentence as a formula. Any formula that means the same as yours is right.

    text: the sentence.
    answer: your formula for it.
    letters: the English for each letter. With none, it uses the key of the argument on the table.
    why: what the student reads with your formula.
    prompt, talk, say, do, watch: see `ikyd.steps`.
    """

    name = _("Say it in symbols")
    answer_type = FormulaWriting
    tally_is_secret = True
    text: Text
    answer: str

    @property
    def own_words(self) -> list[str]:
        return [*super().own_words, self.text]

    def check(self, scene: Scene) -> None:
        answer, meanings = proposition(self.answer), self.meanings(scene)
        self.check_letters([answer])
        for letter in answer.letters:
            if letter not in meanings:
                cause = _("its answer has the letter {letter}, so give that its English in “letters”.")
                raise IkydError(cause.format(letter=quoted(letter)))
        if not answer.letters:
            raise IkydError(_("its answer has no letters."))
        if len(meanings) > MOST_IN_THE_KEY:
            cause = _("its key has {n} letters, and can have up to {most}. Give it “letters” of its own.")
            raise IkydError(cause.format(n=len(meanings), most=MOST_IN_THE_KEY))

    def question(self, scene: Scene) -> FormulaQuestion:
        prompt = self.prompt or _("Say this in symbols.")
        return FormulaQuestion(prompt, sentence=self.text, key=tuple(self.meanings(scene).items()))

    def key(self, scene: Scene) -> Choices:
        return (self.answer,)

    def key_in_words(self, scene: Scene, key: Choices) -> str:
        return _("{formula}, or any formula that means the same").format(formula=proposition(self.answer))

    def _typed(self, scene: Scene, choices: Choices) -> Proposition:
        return typed_formula(only(choices), [*self.meanings(scene)])

    def answer_in_words(self, scene: Scene, choices: Choices, mark: Mark) -> dict[str, bool]:
        return {grouped(self._typed(scene, choices)): mark == "right"}

    def judge(self, scene: Scene, choices: Choices | None) -> Outcome:
        answer = proposition(self.answer)
        ours = found("symbols-ours", _("One way to write it is “{formula}”."), formula=answer.text)
        afterword = tuple(filter(None, [self.afterword(scene)]))
        if choices is None:
            figure = Symbolized(self.table_of(scene, [answer]), None)
            return Outcome("shown", scene.remaining, ours, afterword, figure=figure)
        yours = self._typed(scene, choices)
        table = self.table_of(scene, [answer, yours])
        if row := _row_apart(table.rows, answer, yours):
            headline = headed("wrong", found("symbols-differ", _("Yours says something else.")))
            lines = tuple(filter(None, [*_telling_apart(row, yours), _slip(table.rows, answer, yours)]))
            lines += _on_grouping(yours)
            figure = Symbolized(table, row, grouped(yours), table.in_english(yours), (ours, *afterword))
            return Outcome("wrong", scene.remaining, headline, lines, figure=figure, retry=_("Try again"))
        headline = headed("right", found("symbols-agree", _("Yours says just what the sentence says.")))
        if answer.text.replace(" ", "") != grouped(yours).replace(" ", ""):
            text = _("We wrote “{formula}”, which means the same.")
            afterword = (found("symbols-ours-too", text, formula=answer.text), *afterword)
        figure = Symbolized(table, None, grouped(yours))
        return Outcome("right", scene.remaining, headline, (*_on_grouping(yours), *afterword), figure=figure)


def _on_grouping(yours: Proposition) -> tuple[Feedback, ...]:
    """Returns a line on how a formula was read, if its writer left that open."""
    if not lacks_parentheses(yours):
        return ()
    text = _(
        "You left out parentheses, so we read yours as “{formula}”. Without them, “and” groups first, "
        "then “or”, and then the arrows."
    )
    return (found("symbols-ungrouped", text, formula=grouped(yours)),)


def _row_apart(rows: TruthRows, answer: Proposition, yours: Proposition) -> TruthRow | None:
    """Returns a case in which they differ, if any. One that makes the sentence false is the easier to see."""
    by_answer, by_yours = rows.where(answer), rows.where(yours)
    return next(rows.among(by_yours & ~by_answer or by_answer & ~by_yours), None)


def _telling_apart(row: TruthRow, yours: Proposition) -> list[Feedback]:
    if yours.fits(row):
        verdict = found(
            "symbols-too-weak", _("In this case the sentence is false, but yours is true:"), row=row.name
        )
    else:
        verdict = found(
            "symbols-too-strong", _("In this case the sentence is true, but yours is false:"), row=row.name
        )
    reasons = reasons_in_row(proposition(grouped(yours)), row)
    return [verdict, together(*reasons)]


def _slip(rows: TruthRows, answer: Proposition, yours: Proposition) -> Feedback:
    """Returns a remark on a formula that is wrong in one of the usual ways, or else nothing."""
    if {answer.connective, yours.connective} <= {"if", "iff"}:
        one_way = replace(answer, connective="if")
        other_way = replace(one_way, parts=answer.parts[::-1])
        both_ways = replace(answer, connective="iff")
        meaning = rows.where(yours)
        match answer.connective, yours.connective:
            case "if", "if" if meaning == rows.where(other_way):
                return found(
                    "symbols-converse", _("Yours says the converse: its “if … then” runs the other way.")
                )
            case "if", "iff" if meaning == rows.where(both_ways):
                return found(
                    "symbols-both-ways", _("Yours goes both ways, but the sentence goes only one way.")
                )
            case "iff", "if" if meaning in (rows.where(one_way), rows.where(other_way)):
                return found(
                    "symbols-one-way", _("Yours goes only one way, but the sentence goes both ways.")
                )
    if grouped(_without_nots(answer)) != grouped(_without_nots(yours)):
        if _signs_in_order(answer) == _signs_in_order(yours):
            text = _(
                "Your letters and connectives are in a good order, but they need to be grouped another way."
            )
            return found("symbols-grouping", text)
    elif _denied(answer) and _denied(yours) and _denied_groups(answer) != _denied_groups(yours):
        text = _(
            "Check how much each “¬” covers. Before parentheses, it denies all that is inside, as one whole."
        )
        return found("symbols-scope", text)
    return NOTHING


def _without_nots(formula: Proposition) -> Proposition:
    if formula.connective == "not":
        return _without_nots(formula.parts[0])
    return replace(formula, parts=tuple(map(_without_nots, formula.parts)))


def _signs_in_order(formula: Proposition) -> str:
    return grouped(formula).replace("(", "").replace(")", "")


def _denied(formula: Proposition) -> list[Proposition]:
    """Returns what each ¬ of a formula covers, without any ¬ of its own."""
    return [_without_nots(part) for part in formula.inside_out() if part.connective == "not"]


def _denied_groups(formula: Proposition) -> set[str]:
    return {grouped(part) for part in _denied(formula) if part.parts}
