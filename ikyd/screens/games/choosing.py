"""The screen on which a person chooses a secret: a rule card, or a rule of their own."""

from collections.abc import Callable
from contextlib import suppress
from random import Random

from ikyd.common.errors import IkydError, IllegalMove
from ikyd.common.translation import _, quoted
from ikyd.games.options import SecretPrompt
from ikyd.inference.induction.panel import to_choose_from
from ikyd.inference.induction.rule_lookup import rule_among
from ikyd.rules.rule import Rule
from ikyd.screens.games.table import Cover
from ikyd.screens.screen import Screen
from ikyd.teaching.chips.card_chips import example_test

WRITE = "write"


class ChoosingScreen(Screen):
    """Calls `take` with the rule, which may refuse it with an IkydError."""

    template = "games/choosing"

    def __init__(
        self,
        lobby: Screen,
        prompt: SecretPrompt,
        take: Callable[[Rule], None],
        chance: Random,
        cover: Cover | None,
    ) -> None:
        super().__init__(lobby.display)
        self.title, self._prompt, self._rules = lobby.title, prompt, prompt.rules
        self._take, self._chance, self._cover = take, chance, None if self.display.whole_class else cover
        self._levels = sorted({rule.difficulty or 0 for rule in prompt.rules})
        self._tab, self._text = str(self._levels[0]), ""

    def names(self) -> dict[str, object]:
        # A projector shows the list, but never what is chosen from it.
        text, rule = "" if self.display.whole_class else self._text, None
        with suppress(IkydError):  # It may be half typed. Choosing it gives the reason.
            rule = self._rule() if text else None
        return {
            "prompt": self._prompt.text,
            "cover": self._cover,
            "levels": self._levels,
            "tab": self._tab,
            "group": to_choose_from(self._rules, self._is_on_tab),
            "text": text,
            "rule": rule,
            "listed": self._rules.space.rules,
            "example": example_test(self._rules.deck),
        }

    def allows(self, do: str) -> bool:
        return (do == "uncover") == bool(self._cover)

    def on_uncover(self, _value: str) -> None:
        self._cover = None
        self.new_turn()

    def on_tab(self, value: str) -> None:
        if value in (WRITE, *map(str, self._levels)):
            if WRITE in (value, self._tab) and value != self._tab and not self.display.whole_class:
                self._text = ""
            self._tab = value

    def on_type(self, value: str) -> None:
        self._text = value

    on_pick = on_type

    def on_draw(self, _value: str) -> None:
        if self._tab != WRITE and not self.display.whole_class:
            self._text = self._chance.choice([*filter(self._is_on_tab, self._rules)]).text
            self.notice = _("You drew {rule}.").format(rule=quoted(self._rule().label))

    def on_choose(self, _value: str) -> None:
        try:
            self._take(self._rule())
        except IkydError as error:
            hidden = _("That rule can’t be used. Type a rule card’s name just as it is written.")
            self.notice = hidden if self.display.whole_class else str(error)

    def _is_on_tab(self, rule: Rule) -> bool:
        return str(rule.difficulty or 0) == self._tab

    def _rule(self) -> Rule:
        if not self._text.strip():
            raise IllegalMove(_("Choose a rule first."))
        rule = rule_among(self._text, self._rules.deck, self._rules.space.rules)
        self._prompt.check(rule)
        return rule
