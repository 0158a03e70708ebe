"""To investigate, the student tests any cards until ready, and learns whether they stopped in time."""

from itertools import accumulate
from typing import Literal

from ikyd.common.errors import IllegalMove
from ikyd.common.feedback import Feedback, found
from ikyd.common.translation import _, ngettext
from ikyd.inference.induction.advice import Split, telling_test
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.inference.induction.twin_groups import twin_groups
from ikyd.rules.cards import Card
from ikyd.teaching.answers.cards import CardTests
from ikyd.teaching.conjecture.inquiry import Inquiry, fewest_changes, inquiry_after
from ikyd.teaching.conjecture.skills import SKILLS
from ikyd.teaching.scenes.figures import Splits
from ikyd.teaching.scenes.moves import Choices
from ikyd.teaching.scenes.questions import Mark, Outcome, Question, fallen_notes
from ikyd.teaching.scenes.rule_scene import RuleScene
from ikyd.teaching.steps.step import Task

MAX_TESTS = 100


class Investigate(Task, tag="investigate"):
    """The student tests any cards, then learns whether they stopped in time.

    skill: "change-one" marks it down for a test that changes several things.
    prompt: replaces the usual wording.
    talk, say, do, watch, panel: see `ikyd.steps`.
    """

    name = _("Investigate")
    answer_type = CardTests
    chooses_clues = True
    skill: Literal["change-one"] | None = None

    def question(self, scene: RuleScene) -> Question:
        if self.hides_the_list:
            return Question(self.prompt or _("Test cards until you know the secret rule."))
        prompt = self.prompt or _("Test cards until just one rule is left.")
        return Question(prompt, _("Tap rules to cross them out as you go."))

    def inquiry(self, scene: RuleScene, acts: Choices) -> Inquiry:
        return inquiry_after(scene, tuple(f"unsure:{card}" for card in acts))

    def scenes(self, scene: RuleScene, tests: Choices) -> list[RuleScene]:
        """Returns the scene before any test, and after each."""
        if len(tests) > MAX_TESTS:
            raise IllegalMove(_("That is {n} tests, which is all you can make here.").format(n=MAX_TESTS))
        return list(accumulate(scene.cards(tests), RuleScene.tested, initial=scene))

    def on_table(self, scene: RuleScene, tests: Choices) -> RuleScene:
        return self.scenes(scene, tests)[-1]

    def key_in_words(self, scene: RuleScene, key: Choices) -> str:
        text = _("For example, test: {cards}")
        return text.format(cards="; ".join(key)) if key else _("No test is needed.")

    def key(self, scene: RuleScene) -> Choices:
        """Returns the best tests in turn, until no card could tell any more.

        Of tests that are equally good, it takes the one that changes least from the first card that fit.
        """
        tests: list[str] = []
        first_fit = next((clue.cards[0].cells for clue in scene.remaining.clues if clue.fits), {})
        cards = sorted(
            scene.deck, key=lambda card: sum(card.cells[name] != first_fit[name] for name in first_fit)
        )
        while len(tests) < MAX_TESTS:
            best = self._best_test(scene, cards)
            if best is None:
                break
            tests.append(best.card.name)
            scene = scene.tested(best.card)
        return tuple(tests)

    def _best_test(self, scene: RuleScene, cards: list[Card]) -> Split | None:
        """Returns the best test that the Keeper can judge. With a `skill`, it prefers a single change."""
        judged = [card for card in cards if scene.verdict(card) is not None]
        if self.skill:
            fair = [card for card in judged if fewest_changes(card, scene.remaining) == 1]
            best = telling_test(scene.remaining, fair) if fair else None
            if best:
                return best
        return telling_test(scene.remaining, judged)

    def judge(self, scene: RuleScene, choices: Choices | None) -> Outcome:
        scenes = self.scenes(scene, self.key(scene) if choices is None else choices)
        after = scenes[-1].remaining
        tests_made = len(scenes) - 1
        counts = [len(twin_groups(stage.remaining)) for stage in scenes]
        tests_needed = counts.index(counts[-1])
        next_test = telling_test(after)
        mark: Mark
        if next_test:
            mark = "wrong"
            headline, line = _too_soon(scene, len(after), next_test)
        elif tests_needed < tests_made and choices is not None:
            mark, headline = "partly", found("investigate-too-long", _("You could have stopped sooner."))
            if tests_needed:
                text = _("Clue {number} was the last one you needed.")
                line = found("investigate-last-needed", text, number=scene.clue_count + tests_needed)
            else:
                line = found(
                    "investigate-none-needed", _("You had all the clues you needed before you began.")
                )
        else:
            mark, headline = "right", found("investigate-in-time", _("You stopped at just the right time!"))
            line = _tally(tests_made, after)
        if self.skill and choices and not next_test:
            skill_mark, why = SKILLS[self.skill](self.inquiry(scene, choices))
            if skill_mark != "right":
                mark, line = skill_mark, why
                headline = found("investigate-unfair", _("You tested enough, but not all by fair tests."))
        if choices is None:
            mark = "shown"
            if tests_made:
                headline = found("investigate-shown", _("Here is one good way to test."))
            else:
                headline = found("investigate-nothing-to-show", _("There is no test to show."))
        notes = fallen_notes(scene.remaining, after)
        lines = (line, *self.about_the_list())
        if next_test:
            return Outcome(mark, after, headline, lines, notes, Splits((next_test,)), retry=_("Test more"))
        return Outcome(mark, after, headline, lines, notes)

    def answer_in_words(self, scene: RuleScene, choices: Choices, mark: Mark) -> dict[str, bool]:
        if self.skill and choices:
            skill_mark, _why = SKILLS[self.skill](self.inquiry(scene, choices))
            if skill_mark != "right" and skill_mark == mark:
                return {_("Changed several things at once"): False}
        words = {"right": _("Stopped at the right time"), "partly": _("Went on too long")}
        return {words.get(mark, _("Stopped too soon")): mark == "right"}


def _too_soon(scene: RuleScene, left: int, next_test: Split) -> tuple[Feedback, Feedback]:
    """Returns the headline and the line for a student who stopped while a test could still tell."""
    if scene.is_revealed:
        text = _("Too soon to stop! {n} of these rules fit the clues.")
        headline = found("investigate-stopped-early", text, n=left)
    else:
        headline = found("investigate-too-soon", _("Too soon to tell! {n} rules are still possible."), n=left)
    if next_test.yes and next_test.no:
        return headline, found("investigate-would-help", _("Testing this card would help."))
    return headline, found("investigate-play-first", _("Play this card first, then test more."))


def _tally(tests_made: int, after: Hypotheses) -> Feedback:
    """Returns a sentence on how many rules are left, once no test could tell any more."""
    left = len(after)
    if not left:
        return found("investigate-none-left", _("None of these rules is left."))
    if left > 1:
        return found("investigate-alike", _("No card can tell the last {n} rules apart."), n=left)
    if not tests_made:
        return found("investigate-one-already", _("Only one of these rules was left, so no test was needed."))
    text = ngettext(
        "After {n} test, just one of these rules is left.",
        "After {n} tests, just one of these rules is left.",
        tests_made,
    )
    return found("investigate-one-left", text, n=tests_made)
