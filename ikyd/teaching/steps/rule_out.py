"""In this step the student hears a statement, and flips down the suspects that it rules out."""

from ikyd.common.bitsets import members
from ikyd.common.errors import IkydError, IllegalMove
from ikyd.common.feedback import Feedback, found
from ikyd.common.translation import _, and_list, ngettext
from ikyd.inference.deduction.lineup import MOST_SUSPECTS
from ikyd.inference.panel import Note
from ikyd.rules.cards import Card
from ikyd.teaching.answers.suspects import SuspectSet
from ikyd.teaching.scenes.blanks import as_markdown
from ikyd.teaching.scenes.card_scene import CardScene
from ikyd.teaching.scenes.figures import Examples
from ikyd.teaching.scenes.moves import Choices
from ikyd.teaching.scenes.questions import Mark, Outcome, Question, headed, mark_for_crossing_out
from ikyd.teaching.scenes.rule_lists import RuleText
from ikyd.teaching.steps.step import Task


class RuleOut(Task, tag="rule-out"):
    """The student hears a clue, and marks the suspects that it removes.

    clue: a rule. The student is told whether it is true of the secret.
    text: your own wording of it, as a statement or a question.
    prompt: replaces the usual wording.
    talk, say, do, watch, panel: see `ikyd.steps`.
    """

    name = _("Rule out")
    scene_type = CardScene
    has_clues_in_prompt = True
    answer_type = SuspectSet
    clue: RuleText
    text: str = ""

    def check(self, scene: CardScene) -> None:
        if self.hides_the_list:
            raise IkydError(_('it can’t be answered without the list, so give it: panel = "list"'))
        if len(scene.remaining) > MOST_SUSPECTS:
            cause = _("{n:,} are left, and a student can go through up to {most}. Give some clues first.")
            raise IkydError(cause.format(n=len(scene.remaining), most=MOST_SUSPECTS))

    def opened(self, scene: CardScene) -> CardScene:
        return scene.told(self.clue, self.text)

    def question(self, scene: CardScene) -> Question:
        left = self.opened(scene).remaining
        usual = _("Which worlds must go?") if left.deck.worlds else _("Which ones can’t it be?")
        prompt = f"**{as_markdown(str(left.clues[-1]))}**\n{self.prompt or usual}"
        return Question(prompt, _("Tap each one to flip it down."), among=scene.remaining.alive)

    def key(self, scene: CardScene) -> Choices:
        left = scene.remaining
        return tuple(card.name for card in left.cards(left.alive ^ self.opened(scene).remaining.alive))

    def judge(self, scene: CardScene, choices: Choices | None) -> Outcome:
        before = scene.remaining
        after = self.opened(scene).remaining
        fallen = before.alive ^ after.alive
        clue = after.clues[-1]
        marked = fallen if choices is None else sum({1 << card.index for card in scene.cards(choices)})
        if marked & ~before.alive:
            raise IllegalMove(_("That one is already out."))
        caught = marked & fallen
        missed = fallen & ~marked
        spared = marked & ~fallen
        # To flip every one finds nothing, since the secret is among them.
        flipped_all = marked == before.alive
        notes = dict.fromkeys(members(caught), Note("new" if choices is None or flipped_all else "found", ""))
        notes |= dict.fromkeys(members(missed), Note("missed", _("Goes")))
        notes |= dict.fromkeys(members(spared), Note("stays", _("Stays")))
        mark: Mark = "shown" if choices is None else mark_for_crossing_out(marked, fallen, before.alive)

        def line(card: Card) -> Feedback:
            if fallen >> card.index & 1:
                return found("deduce-goes", _("{reason} So it goes."), reason=clue.reason(card))
            return found("deduce-stays", _("{reason} So it stays."), reason=clue.reason(card))

        # The figure explains one mistake of each kind or, with no mistake, one that goes and one that stays.
        groups = (missed, spared) if missed or spared else (fallen, after.alive)
        firsts = [next(before.cards(group)) for group in groups if group]
        figure = Examples(before.deck, tuple((card, line(card)) for card in firsts))
        if flipped_all:
            mark = "wrong"
            text = _("You flipped every one. Look again: {spared} can stay.")
            headline = found("deduce-flipped-all", text, spared=spared.bit_count())
        elif missed or spared:
            headline = _look_again(caught.bit_count(), missed.bit_count(), spared.bit_count())
        else:
            headline = headed(mark, after.effect)
        return Outcome(mark, after, headline, (), notes, figure)

    def answer_in_words(self, scene: CardScene, choices: Choices, mark: Mark) -> dict[str, bool]:
        key = self.key(scene)
        return {card.name: card.name in key for card in scene.cards(choices)} or {_("None of them"): not key}

    def key_in_words(self, scene: CardScene, key: Choices) -> str:
        if not key:
            return _("None of them")
        return "; ".join(key) if scene.deck.worlds else and_list(key)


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
            "Look again: yours can stay, and {missed} other must go.",
            "Look again: yours can stay, and {missed} others must go.",
            missed,
        )
        return found("deduce-flipped-others", text, missed=missed)
    return found("deduce-flipped-none", _("Look again: {missed} must go."), missed=missed)
