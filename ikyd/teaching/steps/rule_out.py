"""In this step the student hears a statement, and flips down the suspects that it rules out."""

from dataclasses import replace

from ikyd.common.bitsets import members
from ikyd.common.errors import IkydError, IllegalMove
from ikyd.common.feedback import Feedback, found
from ikyd.common.translation import _, and_list, ngettext
from ikyd.inference.panel import Note
from ikyd.teaching.answers.draft import Draft
from ikyd.teaching.answers.grid_marking import WorldSet
from ikyd.teaching.answers.logic.cases import RowSet
from ikyd.teaching.answers.suspects import SuspectSet
from ikyd.teaching.scenes.blanks import as_markdown
from ikyd.teaching.scenes.grid_scene import GridScene
from ikyd.teaching.scenes.logic.truth_scene import RowExamples, TruthScene
from ikyd.teaching.scenes.moves import Choices
from ikyd.teaching.scenes.questions import Mark, Outcome, Question, headed, mark_for_crossing_out
from ikyd.teaching.scenes.rule_lists import RuleText
from ikyd.teaching.scenes.scene import Scene
from ikyd.teaching.scenes.told_scene import ToldScene
from ikyd.teaching.steps.step import Task


class RuleOut(Task, tag="rule-out"):
    """The student hears a clue, and marks the suspects that it removes.

    clue: a rule. The student is told whether it is true of the secret. On a grid, it is true.
    In an argument it is a premise, and the student marks the rows that it removes.
    text: your own wording of it, as a statement or a question.
    prompt: replaces the usual wording.
    talk, say, do, watch, panel: see `ikyd.steps`.
    """

    name = _("Rule out")
    scene_type = ToldScene
    has_clues_in_prompt = True
    answer_type = SuspectSet
    clue: RuleText
    text: str = ""

    def answer_type_in(self, scene: ToldScene) -> type[Draft]:
        if isinstance(scene, TruthScene):
            return RowSet
        return WorldSet if isinstance(scene, GridScene) else SuspectSet

    def arrival(self, scene: Scene) -> Scene:
        return scene.ready_for([self.clue])

    def check(self, scene: ToldScene) -> None:
        if self.hides_the_list:
            raise IkydError(_('it can’t be answered without the list, so give it: panel = "list"'))
        if scene.remaining.count > scene.most_to_flip:
            cause = _("{n:,} are left, and a student can go through up to {most}. Give some clues first.")
            if isinstance(scene, TruthScene):
                cause = _(
                    "{n:,} rows are left, and a student can go through up to {most}. Tell a premise first."
                )
            raise IkydError(cause.format(n=scene.remaining.count, most=scene.most_to_flip))

    def opened(self, scene: ToldScene) -> ToldScene:
        return scene.told(self.clue, self.text)

    def question(self, scene: ToldScene) -> Question:
        left = self.opened(scene).remaining
        among = sum(1 << place for place, _member in scene.members())
        if isinstance(scene, TruthScene):
            (premise,) = scene.premise_lines(left.clues[-1:])
            prompt = f"{premise}\n{self.prompt or _('Which rows does it rule out?')}"
            return Question(prompt, _("Tap each row in which it is false."), among=among)
        usual = _("Which worlds must go?") if scene.remaining.has_worlds else _("Which ones can’t it be?")
        prompt = f"**{as_markdown(str(left.clues[-1]))}**\n{self.prompt or usual}"
        return Question(prompt, _("Tap each one to flip it down."), among=among)

    def key(self, scene: ToldScene) -> Choices:
        after = self.opened(scene).remaining
        return tuple(scene.name_of(member) for _place, member in scene.members() if after.why_not(member))

    def judge(self, scene: ToldScene, choices: Choices | None) -> Outcome:
        opened = self.opened(scene)
        after = opened.remaining
        clue = after.clues[-1]
        standing = dict(scene.members())
        places = {member: place for place, member in standing.items()}
        alive = sum(1 << place for place in standing)
        fallen = sum(1 << place for place, member in standing.items() if after.why_not(member))
        flipped = {scene.member(name) for name in choices or ()}
        if not flipped <= places.keys():
            raise IllegalMove(_("That one is already out."))
        marked = fallen if choices is None else sum(1 << places[member] for member in flipped)
        caught = marked & fallen
        missed = fallen & ~marked
        spared = marked & ~fallen
        # To flip every one finds nothing, unless premises clash and so do remove every one.
        flipped_all = marked == alive != fallen
        notes = dict.fromkeys(members(caught), Note("new" if choices is None or flipped_all else "found", ""))
        notes |= dict.fromkeys(members(missed), Note("missed", _("Goes")))
        notes |= dict.fromkeys(members(spared), Note("stays", _("Stays")))
        mark: Mark = "shown" if choices is None else mark_for_crossing_out(marked, fallen, alive)

        def line(place: int) -> Feedback:
            reason = clue.reason(standing[place])
            if fallen >> place & 1:
                return found("deduce-goes", _("{reason} So it goes."), reason=reason)
            return found("deduce-stays", _("{reason} So it stays."), reason=reason)

        # The figure explains one mistake of each kind or, with no mistake, one that goes and one that stays.
        groups = (missed, spared) if missed or spared else (fallen, alive ^ fallen)
        firsts = [next(members(group)) for group in groups if group]
        figure = scene.figure_of([(standing[place], line(place)) for place in firsts]) if firsts else None
        if isinstance(figure, RowExamples):
            figure = replace(figure, captions=tuple(_caption(place, missed, spared) for place in firsts))
        if flipped_all:
            mark = "wrong"
            text = _("You flipped every one. Look again: {spared} can stay.")
            if isinstance(scene, TruthScene):
                text = _("You crossed out every row. Look again: {spared} can stay.")
            headline = found("deduce-flipped-all", text, spared=spared.bit_count())
        elif spared and isinstance(scene, TruthScene):
            headline = _wrong_rows(missed.bit_count(), spared.bit_count())
        elif missed or spared:
            headline = _look_again(caught.bit_count(), missed.bit_count(), spared.bit_count())
        else:
            headline = headed(mark, after.effect)
        lines = (opened.clash_lesson,) if isinstance(opened, TruthScene) and not after.count else ()
        return Outcome(mark, after, headline, lines, notes, figure)

    def answer_in_words(self, scene: ToldScene, choices: Choices, mark: Mark) -> dict[str, bool]:
        key = self.key(scene)
        names = [scene.name_of(scene.member(name)) for name in choices]
        return {name: name in key for name in names} or {_("None of them"): not key}

    def key_in_words(self, scene: ToldScene, key: Choices) -> str:
        if not key:
            return _("None of them")
        if isinstance(scene, GridScene):  # A grid's world has semicolons in its name.
            return " / ".join(key)
        return "; ".join(key) if scene.remaining.has_worlds else and_list(key)


def _caption(place: int, missed: int, spared: int) -> Feedback:
    """Names a row that is shown away from its table, and any mistake that the student made with it."""
    if missed >> place & 1:
        return found("row-missed", _("You missed row {n:,}:"), n=place + 1)
    if spared >> place & 1:
        return found("row-crossed-out", _("You crossed out row {n:,}:"), n=place + 1)
    return found("row-number", _("Row {n:,}:"), n=place + 1)


def _wrong_rows(missed: int, spared: int) -> Feedback:
    """Counts the mistakes of a student who crossed out some row that stays."""
    if missed:
        text = ngettext(
            "Look again: you crossed out {spared} row that must stay, and missed {missed}.",
            "Look again: you crossed out {spared} rows that must stay, and missed {missed}.",
            spared,
        )
        return found("deduce-missed-and-spared", text, missed=missed, spared=spared)
    text = ngettext(
        "Look again: you crossed out {spared} row that must stay.",
        "Look again: you crossed out {spared} rows that must stay.",
        spared,
    )
    return found("deduce-spared", text, spared=spared)


def _look_again(caught: int, missed: int, spared: int) -> Feedback:
    """Counts the mistakes. It says "more" only to a student who flipped some that do go."""
    if not missed:
        return found("deduce-spared", _("Look again: {spared} of yours can stay."), spared=spared)
    if caught and spared:
        text = _("Look again: {missed} more must go, and {spared} of yours can stay.")
        return found("deduce-missed-and-spared", text, missed=missed, spared=spared)
    if caught:
        return found("deduce-missed", _("Look again: {missed} more must go."), missed=missed)
    if spared:
        text = ngettext(
            "Look again: none of yours should go, but {missed} other must.",
            "Look again: none of yours should go, but {missed} others must.",
            missed,
        )
        return found("deduce-flipped-others", text, missed=missed)
    return found("deduce-flipped-none", _("Look again: {missed} must go."), missed=missed)
