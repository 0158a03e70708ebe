"""In this step the student reads from a two-way table how many cards a rule takes."""

from ikyd.common.errors import IkydError, IllegalMove
from ikyd.common.feedback import Feedback, found
from ikyd.common.translation import _, ngettext, quoted
from ikyd.rules.rule import Rule
from ikyd.teaching.answers.choices import Choice
from ikyd.teaching.scenes.figures import TwoWay
from ikyd.teaching.scenes.moves import Choices
from ikyd.teaching.scenes.questions import Outcome, Question, headed, right_or_wrong
from ikyd.teaching.scenes.rule_lists import WrittenRule, meanings, own_space
from ikyd.teaching.scenes.rule_scene import RuleScene
from ikyd.teaching.steps.step import Task, only

_OPTIONS = 4


class Count(Task, tag="count"):
    """The student reads from a two-way table of the deck how many cards a rule takes.

    rows, columns: the two rules that sort the deck.
    rule: the one to count, which must take whole boxes.
    prompt: replaces the usual wording.
    talk, say, do, watch, panel: see `ikyd.steps`.
    """

    name = _("Count")
    answer_type = Choice
    in_versions = "first"
    rows: WrittenRule
    columns: WrittenRule
    rule: WrittenRule

    @property
    def is_about_the_secret(self) -> bool:
        return False

    def own_rules(self, scene: RuleScene) -> list[Rule]:
        """Returns the rows' rule, the columns' rule, and the rule to count."""
        return [own_space(scene, [written]).rules[0] for written in (self.rows, self.columns, self.rule)]

    def _table(self, scene: RuleScene, *, is_marked: bool) -> TwoWay:
        """Returns the table. If `is_marked`, the boxes that the rule takes are ticked."""
        rows, columns, rule = self.own_rules(scene)
        if rows.looks_back or columns.looks_back or rule.looks_back:
            raise IkydError(_("a table’s rule can’t look at the previous card."))
        boxes = [row & column for row in rows.answers(None) for column in columns.answers(None)]
        taken = rule.answers(None).yes
        if taken != sum(box for box in boxes if box & taken):
            cause = _("{rule} does not take whole boxes of the table.")
            raise IkydError(cause.format(rule=quoted(rule.as_given)))
        marks = tuple(is_marked and bool(box & taken) for box in boxes)
        return TwoWay(rows.label, columns.label, tuple(box.bit_count() for box in boxes), marks)

    def _numbers(self, scene: RuleScene) -> list[int]:
        """Returns the options in order: the answer, and what the usual slips would give."""
        table = self._table(scene, is_marked=True)
        both, _rows_only, _columns_only, neither = table.counts
        right = table.marked_total
        numbers = [right]
        if table.marks[0] and right > both:
            # A student may leave out the cards that fit both rules, or count them twice.
            numbers += [right - both, right + both]
        numbers += [both, table.total - neither, table.total - right, neither, *table.counts, table.total]
        distinct = list(dict.fromkeys(numbers))
        return sorted(distinct[:_OPTIONS])

    def question(self, scene: RuleScene) -> Question:
        text = _("How many cards fit {rule}?")
        prompt = self.prompt or text.format(rule=quoted(self.own_rules(scene)[-1].label))
        options = {str(number): str(number) for number in self._numbers(scene)}
        hint = " ".join(meanings(self.own_rules(scene)))
        return Question(prompt, hint, options=options, figure=self._table(scene, is_marked=False))

    def key(self, scene: RuleScene) -> Choices:
        return (str(self._table(scene, is_marked=True).marked_total),)

    def judge(self, scene: RuleScene, choices: Choices | None) -> Outcome:
        table = self._table(scene, is_marked=True)
        if choices is not None and only(choices) not in map(str, self._numbers(scene)):
            raise IllegalMove(_("Choose one of the numbers."))
        right = table.marked_total
        answer = None if choices is None else int(choices[0])
        mark = right_or_wrong(answer, right)
        total = ngettext(
            "{n} of the {total} cards fits {rule}.", "{n} of the {total} cards fit {rule}.", right
        )
        label = quoted(self.own_rules(scene)[-1].label)
        headline = headed(mark, found("count-total", total, n=right, total=table.total, rule=label))
        return Outcome(mark, scene.remaining, headline, _explanation(table, answer), figure=table)


def _explanation(table: TwoWay, answer: int | None) -> tuple[Feedback, ...]:
    """Returns a line on how to count, after one that names the student's slip if it is a usual one."""
    ticked = [str(count) for count, is_ticked in zip(table.counts, table.marks, strict=True) if is_ticked]
    if not ticked:
        return (found("count-no-box", _("No box fits.")),)
    if len(ticked) == 1:
        return (found("count-one-box", _("Only the ticked box fits.")),)
    right = table.marked_total
    addition = found(
        "count-sum", _("Add the ticked boxes: {parts} = {n}."), parts=" + ".join(ticked), n=right
    )
    both = table.counts[0]
    if table.marks[0] and both:
        if answer == right - both:
            text = _("{n} leaves out the cards that are both. They fit too.")
            return found("count-left-out-both", text, n=answer), addition
        if answer == right + both:
            return found(
                "count-both-twice", _("{n} counts the cards that are both twice."), n=answer
            ), addition
    return (addition,)
