"""This is Wason's task. Each card shows one side, and the student picks those that could break a rule."""

from ikyd.common.errors import IkydError, IllegalMove
from ikyd.common.feedback import found, together
from ikyd.common.tex.finding import authored
from ikyd.common.translation import _, and_list, or_list
from ikyd.inference.deduction.suspects import Suspects
from ikyd.rules.cards import shown, written
from ikyd.rules.world_form import Worlds
from ikyd.rules.worlds import box, worlds_deck
from ikyd.teaching.answers.choices import SideSet
from ikyd.teaching.scenes.blanks import as_markdown
from ikyd.teaching.scenes.figures import HalfCard, HalfCards
from ikyd.teaching.scenes.moves import Choices
from ikyd.teaching.scenes.questions import Mark, Outcome, Question, headed
from ikyd.teaching.scenes.rule_lists import RuleText
from ikyd.teaching.scenes.scene import Scene
from ikyd.teaching.steps.step import Task

_MOST_CARDS = 6


class Selection(Task, tag="selection"):
    """The student picks the half-hidden cards that must be turned over to check a rule.

    sides: two names, each with what that side can show. Each of those is a card.
    rule: a rule on those two names.
    text: your own wording of it.
    pictures: an emoji for any of the cards.
    prompt: replaces the usual wording.
    talk, say, do, watch, panel: see `ikyd.steps`.
    """

    name = _("Turn the cards")
    scene_type = Scene
    answer_type = SideSet
    sides: dict[str, list[str | int]]
    rule: RuleText
    text: str = ""
    pictures: dict[str, str] = {}

    @property
    def is_about_the_secret(self) -> bool:
        return False

    @property
    def _worlds(self) -> Suspects:
        """Returns every card that there could be: one for each pair of a front and a back."""
        return Suspects.of(worlds_deck(Worlds({name: [*values] for name, values in self.sides.items()})))

    def check(self, scene: Scene) -> None:
        words = [str(value) for values in self.sides.values() for value in values]
        if len(self.sides) != 2 or len({*words}) < len(words) or len(words) > _MOST_CARDS:
            cause = _("“sides” needs two names, with up to {most} different values between them.")
            raise IkydError(cause.format(most=_MOST_CARDS))
        if not self.key(scene):
            raise IkydError(_("no card could break its rule."))

    def _sides(self) -> list[HalfCard]:
        """Returns each card on the table, with whether it must be turned and why."""
        worlds = self._worlds
        breaking = worlds.told(self.rule, holds=False)
        front, back = worlds.deck.columns
        sides = []
        for up, down in ((front, back), (back, front)):
            for value in up.values:
                shows_value = worlds.deck.rule_of(box(up, value))
                hidden = [shown(card.cells[down.name] or 0) for card in breaking.told(shows_value)]
                if hidden:
                    text = _("With {hidden} behind, it breaks the rule.")
                    why = found("deduce-side-could-break", text, hidden=or_list(hidden))
                else:
                    why = found("deduce-side-is-safe", _("Nothing behind it can break the rule."))
                word = written(value)  # The word is stored in the answer, so it is not translated.
                sides.append(HalfCard(word, self.pictures.get(word, ""), must_turn=bool(hidden), why=why))
        return sides

    def question(self, scene: Scene) -> Question:
        rule = authored(self.text) or str(self._worlds.rule(self.rule))
        sides = self._sides()
        asks = self.prompt or _("Which cards must you turn over to check this rule?")
        prompt = f"**{as_markdown(rule)}**\n{asks}"
        advice = _("Each card shows the {one} on one side, and the {other} on the other.")
        one, other = (column.noun for column in self._worlds.deck.columns)
        figure = HalfCards(tuple(HalfCard(side.word, side.picture) for side in sides))
        return Question(
            prompt,
            advice.format(one=one, other=other),
            options={side.word: side.word for side in sides},
            figure=figure,
        )

    def key(self, scene: Scene) -> Choices:
        return tuple(side.word for side in self._sides() if side.must_turn)

    def judge(self, scene: Scene, choices: Choices | None) -> Outcome:
        sides = self._sides()
        key = self.key(scene)
        chosen = set(choices or ())
        if not chosen <= {side.word for side in sides}:
            raise IllegalMove(_("Choose from the cards on the table."))
        finding = found("deduce-turn-over", _("Turn over {cards}."), cards=and_list(key))
        mark: Mark
        if choices is None:
            mark = "shown"
        elif chosen == set(key):
            mark = "right"
        elif chosen and chosen < set(key):
            mark = "partly"
            finding = together(found("deduce-turned-too-few", _("That is not all.")), finding)
        else:
            mark = "wrong"
        headline = headed(mark, finding)
        line = found("deduce-only-breakers", _("Only a card that could break the rule can test it."))
        return Outcome(mark, scene.remaining, headline, (line,), figure=HalfCards(tuple(sides)))

    def answer_in_words(self, scene: Scene, choices: Choices, mark: Mark) -> dict[str, bool]:
        """Returns the whole selection as one part, since that is how the studies count answers."""
        words = [side.word for side in self._sides() if side.word in choices]
        selection = and_list(words) or _("None of them")
        return {selection: mark == "right"}
