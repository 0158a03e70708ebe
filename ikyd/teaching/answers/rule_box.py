"""Every screen on which a rule is typed has this one box, which the macro in rule_box.html.j2 draws."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from ikyd.common.activity import Presses
from ikyd.common.errors import IkydError, IllegalMove
from ikyd.common.translation import _
from ikyd.inference.induction.refusals import why_unread
from ikyd.inference.induction.rule_lookup import (
    RulesMeant,
    check_quick_enough,
    is_quick_enough,
    rules_meant,
)
from ikyd.rules.deck import Deck
from ikyd.rules.rule import Rule
from ikyd.teaching.answers.example_cards import (
    ExampleCard,
    judges_every_card,
    taken_and_refused,
    telling_cards,
)


class RefusedInBox(IllegalMove):
    """A box has refused its text, and shows the reason itself."""

    # The text, if it could not be read and this is the first time that it was refused.
    unread = ""
    # Whether chips have taken the box's place.
    is_handed_over = False


class ShownReading(NamedTuple):
    """This is one thing that the text could mean, with the cards that show it."""

    rule: Rule
    examples: Sequence[ExampleCard] = ()
    # Whether the rule is known to take every card.
    takes_all: bool = False


class RuleBox:
    """A box holds a typed text, what it could mean, and which meaning was chosen.

    Its `on_…` methods are actions of the screen. It is never told a secret.
    """

    def __init__(
        self,
        deck: Deck,
        listed: Sequence[Rule] = (),
        *,
        hand_over: Callable[[Rule], bool] | None = None,
        preferred_cards: int = 0,
    ) -> None:
        """The `listed` rules can be typed by name, and are offered after a slip, so they must be no secret.

        `hand_over` shows a part of a rule as chips in the box's place, and says whether it could.
        `preferred_cards` is the bitset of the cards that make the best examples.
        """
        self.deck = deck
        self.listed = listed
        self._hand_over = hand_over
        self._preferred_cards = preferred_cards
        self._begin("")

    def _begin(self, text: str) -> None:
        self.text = text
        # Why the text was refused. It stays on show until the text changes.
        self.refusal = ""
        # The text, in the rule language, of the reading that was chosen.
        self._chosen = ""
        self._was_unread = False
        # These two are worked out when they are first needed.
        self._meant: RulesMeant | None = None
        self._readings: list[ShownReading] | None = None

    @property
    def meant(self) -> RulesMeant:
        if self._meant is None:
            self._meant = rules_meant(self.text, self.deck, self.listed)
        return self._meant

    @property
    def rule(self) -> Rule | None:
        """Returns the text's only meaning, or the one that was chosen, or else None."""
        rules = self.meant.rules
        if len(rules) == 1:
            return rules[0]
        return next((rule for rule in rules if rule.text == self._chosen), None)

    @property
    def readings(self) -> list[ShownReading]:
        if self._readings is None:
            self._readings = [self._shown(rule) for rule in self.meant.rules]
        return self._readings

    def _shown(self, rule: Rule) -> ShownReading:
        rules = self.meant.rules
        if not all(is_quick_enough(one, self.listed) for one in rules):
            return ShownReading(rule)
        if others := [other for other in rules if other is not rule]:
            return ShownReading(rule, telling_cards(rule, others, self._preferred_cards))
        examples = taken_and_refused(rule, self._preferred_cards)
        refuses_none = all(example.is_taken for example in examples)
        return ShownReading(rule, examples, takes_all=refuses_none and judges_every_card(rule))

    @property
    def presses(self) -> Presses:
        presses = []
        if self.text:
            presses.append(("type", self.text))
        if self._chosen:
            presses.append(("mean", self._chosen))
        return presses

    def clear(self) -> None:
        self._begin("")

    def on_type(self, value: str) -> None:
        if value != self.text:
            self._begin(value)

    def on_mean(self, value: str) -> None:
        """Chooses the reading that has this text in the rule language."""
        if any(rule.text == value for rule in self.meant.rules):
            self._chosen = value
            self.refusal = ""

    @contextmanager
    def committing(self) -> Iterator[Rule]:
        """Gives the block the rule that was typed, or raises RefusedInBox if there is none.

        If the block itself refuses the rule, the box shows that reason too.
        """
        if self.text.strip() and not self.meant.rules:
            raise self._unread()
        try:
            if not self.text.strip():
                raise IllegalMove(_("Type something first."))
            if self.rule is None:
                raise IllegalMove(_("First tap the one that you mean."))
            check_quick_enough(self.rule, self.listed)
            yield self.rule
        except IkydError as error:
            self.refusal = str(error)
            raise RefusedInBox(self.refusal) from None

    def _unread(self) -> RefusedInBox:
        """Returns the refusal of a text that has no meaning, after handing over any part that has one."""
        why = why_unread(self.text, self.deck, self.listed)
        is_handed_over = bool(why.part and self._hand_over and self._hand_over(why.part))
        if is_handed_over:
            why = why._replace(advice=_("I tapped the parts that I could. Can you finish it?"))
        self.refusal = why.in_full
        error = RefusedInBox(self.refusal)
        error.is_handed_over = is_handed_over
        if not self._was_unread:
            error.unread = self.text
        self._was_unread = True
        return error
