"""Follows: the student says whether a claim must be true, can't be, or is still open."""

from ikyd.common.errors import IllegalMove
from ikyd.common.translation import _, capitalized, ngettext, quoted
from ikyd.inference.deduction.suspects import Suspects, clue_numbers
from ikyd.teaching.answers.choices import Choice
from ikyd.teaching.scenes.blanks import as_markdown
from ikyd.teaching.scenes.card_scene import CardScene
from ikyd.teaching.scenes.figures import Examples
from ikyd.teaching.scenes.moves import Choices
from ikyd.teaching.scenes.questions import Mark, Outcome, Question, headed
from ikyd.teaching.scenes.rule_lists import RuleText, WrittenClue, worded
from ikyd.teaching.steps.step import Task, only

OPTIONS = {"must": _("Must be true"), "can't": _("Can’t be true"), "can't tell": _("Can’t tell yet")}
_NAMES = {True: "must", False: "can't", None: "can't tell"}


class Follows(Task, tag="follows"):
    """The student says what the clues settle. A wrong answer is shown a card or a world that refutes it.

    claim: a rule.
    text: your own wording of it.
    suppose: something to take as true for this step alone: a rule, or a dict of its "rule" and "text".
    prompt: replaces the usual wording.
    talk, say, do, watch, panel: see `ikyd.steps`.
    """

    name = _("Does it follow?")
    scene_type, has_clues_in_prompt = CardScene, True
    answer_type = Choice
    claim: RuleText
    text: str = ""
    suppose: WrittenClue | None = None

    def given(self, scene: CardScene) -> Suspects:
        if self.suppose is None:
            return scene.remaining
        return scene.remaining.told(worded(self.suppose).rule, text=worded(self.suppose).text)

    def question(self, scene: CardScene) -> Question:
        left = self.given(scene)
        claim = f"**{as_markdown(self.text or str(left.rule(self.claim)))}**"
        supposed = (
            [_("Suppose: {clue}").format(clue=as_markdown(str(left.clues[-1])))] if self.suppose else []
        )
        return Question(
            "\n".join([*supposed, self.prompt or _("What can we say about this?"), claim]), options=OPTIONS
        )

    def check(self, scene: CardScene) -> None:
        self.given(scene).follows(self.claim)

    def key(self, scene: CardScene) -> Choices:
        return (_NAMES[left.follows(self.claim) if (left := self.given(scene)) else None],)

    def judge(self, scene: CardScene, choices: Choices | None) -> Outcome:
        left, (key,), said = self.given(scene), self.key(scene), None if choices is None else only(choices)
        if said is not None and said not in OPTIONS:
            raise IllegalMove(_("Choose one of the answers."))
        if not left:  # The student's own questions have ruled out what is supposed.
            return Outcome(
                "shown", scene.remaining, _("What we supposed goes against your clues, so let’s go on.")
            )
        yes, no = (some & left.alive for some in left.rule(self.claim).answers(None))
        notes = {
            _("Still possible. Here {claim} is true."): yes,
            _("Still possible. Here {claim} is false."): no,
            _("Still possible. Here we don’t know whether {claim} is true."): left.alive ^ yes ^ no
            if not (yes and no)
            else 0,
        }
        claim = quoted((self.text or str(left.rule(self.claim))).rstrip("."), 200)
        examples = [
            (next(left.cards(some)), text.format(claim=claim)) for text, some in notes.items() if some
        ]
        findings = {
            "must": _("It must be true."),
            "can't": _("It can’t be true."),
            "can't tell": _("We can’t tell yet."),
        }
        mark: Mark = "shown" if said is None else "right" if said == key else "wrong"
        figure = Examples(left.deck, tuple(examples[::-1] if said == "must" else examples))
        return Outcome(
            mark,
            scene.remaining,
            headed(mark, findings[key]),
            self._why(scene, is_true=bool(yes)),
            figure=figure,
        )

    def _why(self, scene: CardScene, *, is_true: bool) -> tuple[str, ...]:
        left = self.given(scene)
        if (needed := left.because(self.claim)) is None:
            return ()
        text = (
            _("It is true in every one that is left.")
            if is_true
            else _("It is false in every one that is left.")
        )
        clues = [clue for clue in needed if clue.number <= scene.clue_count]
        if len(clues) < len(needed):
            why = (
                _("That follows from {clues} and what we supposed.")
                if clues
                else _("That follows from what we supposed.")
            )
        else:
            why = (
                ngettext("{clues} settles it.", "{clues} settle it together.", len(clues))
                if clues
                else _("It takes no clue at all.")
            )
        return (f"{text} {capitalized(why.format(clues=clue_numbers(clues)))}",)
