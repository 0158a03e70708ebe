"""Count: the student reads from a two-way table how many cards a rule takes."""

from ikyd.common.errors import IkydError, IllegalMove
from ikyd.common.translation import _, quoted
from ikyd.rules.rule import Rule
from ikyd.teaching.answers.choices import Choice
from ikyd.teaching.scenes.figures import TwoWay
from ikyd.teaching.scenes.moves import Choices
from ikyd.teaching.scenes.questions import Mark, Outcome, Question, headed
from ikyd.teaching.scenes.rule_lists import WrittenRule, own_space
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
    answer_type, in_versions = Choice, "first"
    rows: WrittenRule
    columns: WrittenRule
    rule: WrittenRule

    @property
    def is_about_the_secret(self) -> bool:
        return False

    def _rules(self, scene: RuleScene) -> list[Rule]:
        return [own_space(scene, [one]).rules[0] for one in (self.rows, self.columns, self.rule)]

    def _table(self, scene: RuleScene, *, is_marked: bool) -> TwoWay:
        rows, columns, rule = rules = self._rules(scene)
        if any(one.looks_back for one in rules):
            raise IkydError(_("a table’s rule can’t look at the previous card."))
        boxes = [row & column for row in rows.answers(None) for column in columns.answers(None)]
        taken = rule.answers(None).yes
        if taken != sum(box for box in boxes if box & taken):
            cause = _("{rule} does not take whole boxes of the table.")
            raise IkydError(cause.format(rule=quoted(rule.text)))
        marks = tuple(is_marked and bool(box & taken) for box in boxes)
        return TwoWay(rows.label, columns.label, tuple(box.bit_count() for box in boxes), marks)

    def _numbers(self, scene: RuleScene) -> list[int]:
        """The answer, and what the usual slips would give."""
        table = self._table(scene, is_marked=True)
        both, neither, right = table.counts[0], table.counts[3], table.marked_total
        slips = [right - both, right + both] if table.marks[0] and right > both else []
        others = [both, table.total - neither, table.total - right, neither, *table.counts, table.total]
        return sorted([*dict.fromkeys([right, *slips, *others])][:_OPTIONS])

    def question(self, scene: RuleScene) -> Question:
        text = _("How many cards fit {rule}?")
        prompt = self.prompt or text.format(rule=quoted(self._rules(scene)[-1].label))
        options = {str(number): str(number) for number in self._numbers(scene)}
        return Question(prompt, options=options, figure=self._table(scene, is_marked=False))

    def key(self, scene: RuleScene) -> Choices:
        return (str(self._table(scene, is_marked=True).marked_total),)

    def judge(self, scene: RuleScene, choices: Choices | None) -> Outcome:
        table = self._table(scene, is_marked=True)
        if choices is not None and only(choices) not in map(str, self._numbers(scene)):
            raise IllegalMove(_("Choose one of the numbers."))
        right, both, said = table.marked_total, table.counts[0], None if choices is None else int(choices[0])
        parts = [str(count) for count, is_in in zip(table.counts, table.marks, strict=True) if is_in]
        text = _("Add the ticked boxes: {parts} = {n}.")
        lines = [
            text.format(parts=" + ".join(parts), n=right) if parts[1:] else _("Only the ticked box fits.")
        ]
        if table.marks[0] and parts[1:] and both and said in (right - both, right + both):
            slip = (
                _("{n} leaves out the cards that are both. They fit too.")
                if said == right - both
                else _("{n} counts the cards that are both twice.")
            )
            lines.insert(0, slip.format(n=said))
        mark: Mark = "shown" if said is None else "right" if said == right else "wrong"
        total = _("{n} of the {all} cards fit {rule}.")
        label = quoted(self._rules(scene)[-1].label)
        headline = headed(mark, total.format(n=right, all=table.total, rule=label))
        return Outcome(mark, scene.remaining, headline, tuple(lines), figure=table)
