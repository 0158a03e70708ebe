"""The student's own list: rules are made, cards are tested, and one rule is announced."""

from collections.abc import Sequence
from dataclasses import replace

from ikyd.common.activity import Presses
from ikyd.common.errors import IllegalMove
from ikyd.common.translation import _, ngettext, quoted
from ikyd.inference.induction.panel import RulePanel, rule_panel
from ikyd.teaching.answers.cards import CardPicker
from ikyd.teaching.answers.rules import RuleMaker
from ikyd.teaching.conjecture.inquiry import EXPECTATIONS, Inquiry, refuting
from ikyd.teaching.scenes.moves import Answer, Choices, Do, Move
from ikyd.teaching.scenes.questions import fallen_notes


class OwnRules(RuleMaker):
    macro, takes_tests, tap = "own_rules", True, "pick"
    shows_chart = False
    expectations = EXPECTATIONS

    def restore(self, earlier: Choices) -> None:
        super().restore(earlier)
        self.picker, self.is_testing = CardPicker(self.view.deck), False

    @property
    def parts(self) -> Sequence[object]:
        return *super().parts, self.picker

    @staticmethod
    def move_for(choice: str) -> Move:
        return Do(*choice.partition(":")[::2])

    @property
    def done(self) -> Inquiry:
        assert self.view.inquiry, "It is drawn only while its step is open."
        return self.view.inquiry

    @property
    def own_panel(self) -> RulePanel:
        own, acts = self.done.own, self.done.acts
        is_new_clue = acts and own.clues != acts[-1].before.own.clues
        notes = fallen_notes(acts[-1].before.own, own) if is_new_clue else {}
        view = rule_panel(own, notes)
        return view if own else replace(view, remarks=())

    @property
    def news(self) -> str:
        """What came of the last act."""
        if not self.done.acts:
            return ""
        act, seen = self.done.acts[-1], self.done.scene.remaining
        if act.rule is None:
            verdict = _("It fits.") if seen.clues[-1].fits else _("It does not fit.")
            is_surprise = act.kind == ("no" if seen.clues[-1].fits else "yes")
            gone = len(act.before.own) - len(self.done.own)
            effect = ngettext("{n} of your rules is out.", "{n} of your rules are out.", gone).format(n=gone)
            return " ".join(filter(None, [_("Surprise!") * is_surprise, verdict, effect * bool(gone)]))
        if act.kind == "drop" or not (clue := refuting(act.rule, seen)):
            return _("That rule fits every clue so far.") if act.kind == "add" else ""
        if act.kind == "add":
            return _("Look again: clue {n} goes against that rule.").format(n=clue.number)
        if len(clue.cards) > 1:
            return _("Not that one. Look at clue {number}.").format(number=clue.number)
        text = (
            _("Not that one! Look: {card} fits.")
            if clue.fits
            else _("Not that one! Look: {card} does not fit.")
        )
        return text.format(card=quoted(clue.cards[0].name))

    @property
    def choices(self) -> Choices:
        return self.view.acts

    @property
    def presses(self) -> Presses:
        made = [*self.rule_presses, *self.picker.card_presses]
        return [*made, ("way", self.way), ("job", "test" if self.is_testing else "rule")] if made else []

    def answer(self, *, may_reveal: bool) -> Answer:
        return Answer(self.choices if self.done.statements or not may_reveal else None)

    def on_job(self, value: str) -> None:
        self.is_testing, self.picks = value == "test", set()

    def on_add(self, _value: str) -> None:
        rule = self.read_typed() if self.way == "type" else self.rule
        if rule is None:
            raise IllegalMove(_("Tap what a card needs, first."))
        self.play(Do("add", rule.text))
        self.clear_rule()
        self.picks = set()

    def on_expect(self, value: str) -> None:
        card, clues = self.picker.card, self.view.clues
        if card is None or value not in EXPECTATIONS:
            raise IllegalMove(_("Choose a card to test first."))
        asked = [clue for clue in clues if clue.cards == (card,)]
        if any(
            not self.done.scene.remaining.space.looks_back or clue.previous == self.done.scene.remaining.last
            for clue in asked
        ):
            raise IllegalMove(_("You know about that card already. Try a different one."))
        self.play(Do(value, card.name))
        self.picker.tapped, self.picker.typed, self.picks = None, "", set()

    def on_pick(self, value: str) -> None:
        self.picks = ({value} & {rule.text for rule in self.done.rules}) - self.picks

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
