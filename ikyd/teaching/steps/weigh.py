"""Weigh: the student says which of some rules the clues make likeliest, then sees the probabilities."""

from dataclasses import dataclass
from math import isclose
from typing import Literal

from ikyd.logic.errors import IkydError, IllegalMove
from ikyd.logic.panel import Note
from ikyd.logic.rules import Rule
from ikyd.logic.translation import _, quoted
from ikyd.teaching.quoting import percent
from ikyd.teaching.scene import Scene
from ikyd.teaching.steps.step import Chance, Choices, Mark, Outcome, Question, Task, only

_TIE = "a tie"


@dataclass(frozen=True, kw_only=True)
class Weigh(Task):
    """Under "strong" sampling each yes was drawn from the secret's own cards. Under "weak" it was only
    tested."""

    kind = "weigh"
    name = _("Weigh")

    rules: tuple[Rule, ...]
    sampling: Literal["strong", "weak"]

    def _options(self) -> dict[str, str]:
        return {rule.text: rule.label for rule in self.rules} | {_TIE: _("It is a tie")}

    def question(self, scene: Scene) -> Question:
        how = {
            "strong": _("The Rule Keeper drew each example at random from the cards that fit."),
            "weak": _("The cards were picked without knowing the rule, and then tested."),
        }
        prompt = self.prompt or _("Which of these rules is likeliest now?")
        return Question(prompt, how[self.sampling], options=tuple(self._options().items()))

    def _chances(self, scene: Scene) -> list[Chance]:
        from ikyd.logic.belief import posterior

        seen = scene.seen
        if not seen.alive:
            return [
                Chance(rule, rule.answers(seen.last).yes.bit_count(), 0, percent(0)) for rule in self.rules
            ]
        shares = posterior(seen, self.sampling, 0)
        return [
            Chance(
                rule,
                rule.answers(seen.last).yes.bit_count(),
                share := float(shares[seen.space.place(rule)]),
                percent(share),
            )
            for rule in self.rules
        ]

    def key(self, scene: Scene) -> Choices:
        if scene.seen.space.looks_back:
            raise IkydError(_("rules on the previous card can’t be weighed."))
        first, second, *_rest = sorted(self._chances(scene), key=lambda one: -one.share)
        return (_TIE if isclose(first.share, second.share) else first.rule.text,)

    def judge(self, scene: Scene, choices: Choices | None) -> Outcome:
        (key,), chances = self.key(scene), self._chances(scene)
        if choices is not None and only(choices) not in self._options():
            raise IllegalMove(_("Choose one of the answers."))
        best, rival, *_rest = sorted(chances, key=lambda one: -one.share)
        if key == _TIE:
            finding = _("It is a tie.")
            line = (
                _("A tested card tells us only whether a rule allows it. Size plays no part.")
                if self.sampling == "weak"
                else _("Each makes these examples just as likely.")
            )
        else:
            finding = _("{rule} is likeliest.").format(rule=quoted(best.rule.label))
            text = _("Each example had a chance of 1 in {small} under it, but 1 in {large} under {rival}.")
            line = (
                text.format(small=best.size, large=rival.size, rival=quoted(rival.rule.label))
                if rival.share
                else _("The clues cross out the others.")
            )
        mark: Mark = "shown" if choices is None else "right" if choices[0] == key else "wrong"
        opening = {"shown": "", "right": _("Right!"), "wrong": _("Not quite.")}[mark]
        notes = {scene.seen.space.place(one.rule): Note("unsure", one.said) for one in chances if one.share}
        misjudged = tuple(rule for rule in self.rules if mark == "wrong" and (rule.text,) == choices)
        return Outcome(
            mark,
            scene.seen,
            f"{opening} {finding}".strip(),
            (line,),
            notes,
            chances=tuple(chances),
            misjudged=misjudged,
        )

    def worded(self, scene: Scene, choices: Choices) -> dict[str, bool]:
        return {self._options()[only(choices)]: choices == self.key(scene)}
