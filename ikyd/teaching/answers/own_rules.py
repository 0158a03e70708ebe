"""In a conjecture the list is the student's own. They make rules, test cards, and announce one rule."""

from collections.abc import Sequence
from dataclasses import replace

from ikyd.common.activity import Presses
from ikyd.common.errors import IllegalMove
from ikyd.common.feedback import NOTHING, Feedback
from ikyd.common.translation import _
from ikyd.inference.induction.panel import RulePanel, rule_panel
from ikyd.rules.cards import Card
from ikyd.rules.rule import Rule
from ikyd.teaching.answers.cards import CardPicker
from ikyd.teaching.answers.rules import RuleMaker
from ikyd.teaching.conjecture.inquiry import EXPECTATIONS, Inquiry
from ikyd.teaching.conjecture.news import Remark, advice_on, news_of, remark_on
from ikyd.teaching.scenes.moves import Answer, Choices, Do, Move
from ikyd.teaching.scenes.questions import fallen_notes

_JOBS = ("rule", "test", "announce")


class OwnRules(RuleMaker):
    """The answer is all that the student does in a conjecture. The draft is their next rule or test."""

    macro = "own_rules"
    template = "own_rules"
    takes_tests = True
    tap = "pick"
    shows_chart = False
    expectations = EXPECTATIONS

    def restore(self, earlier: Choices) -> None:
        super().restore(earlier)
        self.picker = CardPicker(self.view.deck)
        self.job = "rule"
        # Whether the buttons are those that drop and announce. They outlast their press, so that a second
        # press can't fall on another button.
        self.is_at_the_list = False
        # How many acts there were when the student last tried to make another.
        self._acts_at_last_try = 0

    @property
    def parts(self) -> Sequence[object]:
        return *super().parts, self.picker

    @staticmethod
    def move_for(choice: str) -> Move:
        kind, _colon, about = choice.partition(":")
        return Do(kind, about)

    @property
    def done(self) -> Inquiry:
        """Returns what the student has done so far."""
        assert self.view.inquiry, "It is drawn only while its step is open."
        return self.view.inquiry

    @property
    def own_panel(self) -> RulePanel:
        """Returns the panel of the student's rules, with a note on each that their last act removed."""
        own = self.done.own
        acts = self.done.acts
        is_new_clue = acts and own.clues != acts[-1].before.own.clues
        notes = fallen_notes(acts[-1].before.own, own) if is_new_clue else {}
        panel = rule_panel(own, notes)
        return panel if own else replace(panel, remarks=())

    @property
    def is_testing(self) -> bool:
        return self.job == "test"

    @property
    def picked(self) -> Rule | None:
        return next((rule for rule in self.done.rules if rule.text in self.picks), None)

    @property
    def card_to_test(self) -> Card | None:
        """Returns the card that the student has chosen, unless it is the one that they have just tested."""
        card = self.picker.card
        if not self.is_testing or self.is_at_the_list or (self.done.acts and self.done.acts[-1].card == card):
            return None
        return card

    @property
    def news(self) -> Feedback:
        """Returns a sentence or two on what came of the last act, unless a later try was refused."""
        if len(self.done.acts) == self._acts_at_last_try:
            return NOTHING
        return news_of(self.done).words

    @property
    def is_news_in_the_box(self) -> bool:
        """Says whether the news is of a rule that was just typed. A phone's keyboard hides the buttons."""
        is_typing = self.job == "rule" and self.way == "type" and not self.is_at_the_list
        return is_typing and bool(self.news) and self.done.acts[-1].kind == "add"

    @property
    def reply(self) -> Remark:
        """Returns what is said beside the buttons: of the rule that is picked, or else of the last act."""
        if self.picked:
            return remark_on(self.picked, self.done)
        if self.news and not self.is_news_in_the_box:
            return news_of(self.done)
        return Remark(NOTHING)

    @property
    def advice(self) -> Feedback:
        return advice_on(self.done)

    @property
    def choices(self) -> Choices:
        return self.view.acts

    @property
    def presses(self) -> Presses:
        presses = [*self.rule_presses, *self.picker.card_presses]
        if not presses:
            return []
        return [*presses, ("way", self.way), ("job", self.job)]

    def answer(self, *, may_reveal: bool) -> Answer:
        if may_reveal and not self.done.statements:
            return Answer(None)
        return Answer(self.choices)

    def _leave_the_list(self) -> None:
        self.picks = set()
        self.is_at_the_list = False

    def on_job(self, value: str) -> None:
        """Switches among making a rule, testing a card and announcing a rule."""
        if value in _JOBS:
            self._leave_the_list()
            self.job = value
            self.is_at_the_list = value == "announce"

    # To work on a rule or a card brings back the buttons that go with it.

    def on_way(self, value: str) -> None:
        self._leave_the_list()
        super().on_way(value)

    def on_part(self, value: str) -> None:
        self._leave_the_list()
        self.builder.on_part(value)

    def on_join(self, value: str) -> None:
        self._leave_the_list()
        self.builder.on_join(value)

    def on_type(self, value: str) -> None:
        self._leave_the_list()
        self.box.on_type(value)

    def on_mean(self, value: str) -> None:
        self._leave_the_list()
        self.box.on_mean(value)

    def on_chip(self, value: str) -> None:
        self._leave_the_list()
        self.picker.on_chip(value)

    def on_card(self, value: str) -> None:
        self._leave_the_list()
        self.picker.on_card(value)

    def on_search(self, value: str) -> None:
        self._leave_the_list()
        self.picker.on_search(value)

    def on_find(self, _value: str) -> None:
        """Says why a name that the student has finished typing is no card's, if it isn't."""
        if self.picker.card is None and self.picker.is_grid and self.picker.typed.strip():
            raise IllegalMove(self.picker.why_not_found)

    def on_add(self, _value: str) -> None:
        self._leave_the_list()
        self._acts_at_last_try = len(self.done.acts)
        if self.way == "type":
            with self.box.committing() as typed:
                self.play(Do("add", typed.text))
        elif built := self.builder.rule:
            self.play(Do("add", built.text))
        else:
            raise IllegalMove(_("Tap what a card needs, first."))
        self.clear_rule()

    def on_expect(self, value: str) -> None:
        """Tests the chosen card. The value is what the student expects of it."""
        self._acts_at_last_try = len(self.done.acts)
        self.on_find(value)
        card = self.picker.card
        if card is None or value not in EXPECTATIONS:
            raise IllegalMove(_("Choose a card to test first."))
        seen = self.done.scene.remaining
        for clue in self.view.clues:
            # Where order matters, a card is known only if it was tested after the same card as now.
            if clue.cards == (card,) and (not seen.space.looks_back or clue.previous == seen.last):
                raise IllegalMove(_("You know about that card already. Try a different one."))
        self.play(Do(value, card.name))
        self.picker.tapped = None
        self.picker.typed = ""
        self._leave_the_list()

    def on_pick(self, value: str) -> None:
        """Picks one of the student's rules. A second tap on the same rule lets it go."""
        is_own_rule = any(rule.text == value for rule in self.done.rules)
        self.picks = {value} if is_own_rule and value not in self.picks else set()
        self.is_at_the_list = bool(self.picks) or self.job == "announce"

    def on_discard(self, _value: str) -> None:
        self._with_picked("drop")

    def on_announce(self, _value: str) -> None:
        self._with_picked("announce")
        if self.done.is_solved:
            self.play(Answer(self.choices))

    def _with_picked(self, kind: str) -> None:
        if not self.picks:
            raise IllegalMove(_("Tap one of your rules first."))
        self.play(Do(kind, min(self.picks)))
        self.picks = set()
