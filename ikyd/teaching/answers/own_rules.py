"""In a conjecture the list is the student's own. They make rules, test cards, and announce one rule."""

from collections.abc import Sequence
from dataclasses import replace

from ikyd.common.activity import Presses
from ikyd.common.errors import IllegalMove
from ikyd.common.translation import _, ngettext, quoted
from ikyd.inference.induction.panel import RulePanel, rule_panel
from ikyd.teaching.answers.cards import CardPicker
from ikyd.teaching.answers.rules import RuleMaker
from ikyd.teaching.conjecture.inquiry import EXPECTATIONS, Act, Inquiry, refuting
from ikyd.teaching.scenes.moves import Answer, Choices, Do, Move
from ikyd.teaching.scenes.questions import fallen_notes

_LONGEST_NAME = 40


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
        self.is_testing = False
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
    def news(self) -> str:
        """Returns a sentence or two on what came of the last act, unless a later try was refused."""
        if len(self.done.acts) == self._acts_at_last_try:
            return ""
        act = self.done.acts[-1]
        if act.rule is None:
            return self._news_of_a_test(act)
        if act.kind == "drop":
            return ""
        clue = refuting(act.rule, self.done.scene.remaining)
        if act.kind == "add":
            # The rule is named, since the student may be typing the next one beneath these words.
            name = quoted(act.rule.label, _LONGEST_NAME)
            if clue is None:
                return _("{rule} fits every clue so far.").format(rule=name)
            return _("Look again: clue {n} goes against {rule}.").format(n=clue.number, rule=name)
        # The rule was announced.
        if clue is None:
            return ""
        if len(clue.cards) > 1:
            return _("Not that one. Look at clue {number}.").format(number=clue.number)
        card = quoted(clue.cards[0].name)
        if clue.fits:
            return _("Not that one! Look: {card} fits.").format(card=card)
        return _("Not that one! Look: {card} does not fit.").format(card=card)

    def _news_of_a_test(self, test: Act) -> str:
        fits = self.done.scene.remaining.clues[-1].fits
        wrong_expectation = "no" if fits else "yes"
        sentences = []
        if test.kind == wrong_expectation:
            sentences.append(_("Surprise!"))
        sentences.append(_("It fits.") if fits else _("It does not fit."))
        gone = len(test.before.own) - len(self.done.own)
        if gone:
            effect = ngettext("{n} of your rules is out.", "{n} of your rules are out.", gone)
            sentences.append(effect.format(n=gone))
        return " ".join(sentences)

    @property
    def choices(self) -> Choices:
        return self.view.acts

    @property
    def presses(self) -> Presses:
        presses = [*self.rule_presses, *self.picker.card_presses]
        if not presses:
            return []
        return [*presses, ("way", self.way), ("job", "test" if self.is_testing else "rule")]

    def answer(self, *, may_reveal: bool) -> Answer:
        if may_reveal and not self.done.statements:
            return Answer(None)
        return Answer(self.choices)

    def on_job(self, value: str) -> None:
        """Switches between making a rule and testing a card."""
        self.is_testing = value == "test"
        self.picks = set()

    def on_add(self, _value: str) -> None:
        self._acts_at_last_try = len(self.done.acts)
        if self.way == "type":
            with self.box.committing() as typed:
                self.play(Do("add", typed.text))
        elif built := self.builder.rule:
            self.play(Do("add", built.text))
        else:
            raise IllegalMove(_("Tap what a card needs, first."))
        self.clear_rule()
        self.picks = set()

    def on_expect(self, value: str) -> None:
        """Tests the chosen card. The value is what the student expects of it."""
        self._acts_at_last_try = len(self.done.acts)
        card = self.picker.card
        if card is None and self.picker.is_grid and self.picker.typed.strip():
            cause = _("There is no card {name}. Tap the buttons to make one.")
            raise IllegalMove(cause.format(name=quoted(self.picker.typed.strip(), _LONGEST_NAME)))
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
        self.picks = set()

    def on_pick(self, value: str) -> None:
        """Picks one of the student's rules. A second tap on the same rule lets it go."""
        is_own_rule = any(rule.text == value for rule in self.done.rules)
        self.picks = {value} if is_own_rule and value not in self.picks else set()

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
