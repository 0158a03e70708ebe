"""Rule out: the student hears a statement, and flips down the suspects that it removes."""

from ikyd.common.bitsets import members
from ikyd.common.errors import IkydError, IllegalMove
from ikyd.common.translation import _, listed
from ikyd.inference.deduction.lineup import MOST_SUSPECTS
from ikyd.inference.induction.panel import Note
from ikyd.rules.cards import Card
from ikyd.teaching.answers.suspects import SuspectSet
from ikyd.teaching.scenes.blanks import as_markdown
from ikyd.teaching.scenes.figures import Examples
from ikyd.teaching.scenes.moves import Choices
from ikyd.teaching.scenes.questions import Mark, Outcome, Question
from ikyd.teaching.scenes.rule_lists import RuleText
from ikyd.teaching.scenes.scene import Scene
from ikyd.teaching.steps.step import Task


class RuleOut(Task, tag="rule-out"):
    """The student hears a clue, and marks the suspects that it removes.

    clue: a rule. The student is told whether it is true of the secret.
    text: your own wording of it, as a statement or a question.
    prompt: replaces the usual wording.
    talk, say, do, watch, panel: see `ikyd.steps`.
    """

    name, deduces = _("Rule out"), True
    answer_type = SuspectSet
    clue: RuleText
    text: str = ""

    def check(self, scene: Scene) -> None:
        if self.hides_the_list:
            raise IkydError(_('it can’t be answered without the list, so give it: panel = "list"'))
        if len(scene.suspects) > MOST_SUSPECTS:
            cause = _("{n:,} are left, and a student can go through up to {most}. Give some clues first.")
            raise IkydError(cause.format(n=len(scene.suspects), most=MOST_SUSPECTS))

    def opened(self, scene: Scene) -> Scene:
        return scene.told(self.clue, self.text)

    def question(self, scene: Scene) -> Question:
        left = self.opened(scene).suspects
        asks = self.prompt or (
            _("Which worlds must go?") if left.deck.worlds else _("Which ones can’t it be?")
        )
        prompt = f"**{as_markdown(str(left.clues[-1]))}**\n{asks}"
        return Question(prompt, _("Tap each one to flip it down."), among=scene.suspects.alive)

    def key(self, scene: Scene) -> Choices:
        left = scene.suspects
        return tuple(card.name for card in left.cards(left.alive ^ self.opened(scene).suspects.alive))

    def judge(self, scene: Scene, choices: Choices | None) -> Outcome:
        before, after = scene.suspects, self.opened(scene).suspects
        fallen, clue = before.alive ^ after.alive, after.clues[-1]
        marked = fallen if choices is None else sum({1 << card.index for card in scene.cards(choices)})
        if marked & ~before.alive:
            raise IllegalMove(_("That one is already out."))
        found, missed, spared = marked & fallen, fallen & ~marked, marked & ~fallen
        notes = dict.fromkeys(members(found), Note("new" if choices is None else "found", ""))
        notes |= dict.fromkeys(members(missed), Note("missed", _("Goes")))
        notes |= dict.fromkeys(members(spared), Note("stays", _("Stays")))
        mark: Mark = (
            "shown" if choices is None else "right" if marked == fallen else "partly" if found else "wrong"
        )

        def line(card: Card) -> str:
            text = _("{reason} So it goes.") if fallen >> card.index & 1 else _("{reason} So it stays.")
            return text.format(reason=clue.reason(card))

        firsts = [
            next(before.cards(some))
            for some in ((missed, spared) if missed | spared else (fallen, after.alive))
            if some
        ]
        figure = Examples(before.deck, tuple((card, line(card)) for card in firsts))
        return Outcome(
            mark, scene.seen, _headline(mark, fallen, missed, spared), (), notes, figure, left=after
        )

    def worded(self, scene: Scene, choices: Choices, mark: Mark) -> dict[str, bool]:
        key = self.key(scene)
        return {card.name: card.name in key for card in scene.cards(choices)} or {_("None of them"): not key}

    def key_in_words(self, scene: Scene, key: Choices) -> str:
        return (
            "; ".join(key)
            if scene.suspects.deck.worlds and key
            else listed(key, _("and")) or _("None of them")
        )


def count_out(fallen: int) -> str:
    if not fallen:
        return _("This clue rules out nothing.")
    return _("This clue rules out {n:,}.").format(n=fallen.bit_count())


def _headline(mark: Mark, fallen: int, missed: int, spared: int) -> str:
    if mark in ("right", "shown"):
        return f"{_('Right!')} {count_out(fallen)}" if mark == "right" else count_out(fallen)
    if missed and spared:
        text = _("Look again: {missed} more must go, and {spared} of yours can stay.")
    else:
        text = (
            _("Look again: {missed} more must go.")
            if missed
            else _("Look again: {spared} of yours can stay.")
        )
    return text.format(missed=missed.bit_count(), spared=spared.bit_count())
