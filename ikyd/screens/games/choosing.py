"""On this screen a person chooses a secret, which is a rule card or a rule of their own."""

from collections.abc import Callable
from contextlib import suppress
from random import Random

from ikyd.common.errors import IkydError, IllegalMove
from ikyd.common.translation import _, quoted
from ikyd.games.options import SecretPrompt
from ikyd.inference.induction.panel import to_choose_from
from ikyd.inference.induction.rule_lookup import check_quick_enough
from ikyd.rules.rule import Rule
from ikyd.screens.games.table import Cover
from ikyd.screens.screen import Screen
from ikyd.teaching.answers.rule_box import RuleBox
from ikyd.teaching.chips.card_chips import example_test

# The tab for typing a rule. Each other tab is named by the difficulty of its rule cards.
WRITE = "write"


class ChoosingScreen(Screen):
    """This screen calls `take` with the chosen rule. That call may refuse the rule with an IkydError."""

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
        self.title = lobby.title
        self._prompt = prompt
        self._rules = prompt.rules
        self._take = take
        self._chance = chance
        self._cover = None if self.display.whole_class else cover
        self._levels = sorted({rule.difficulty or 0 for rule in prompt.rules})
        self._tab = str(self._levels[0])
        self._picked: Rule | None = None
        self._box = RuleBox(self._rules.deck, self._rules.space.rules)

    @property
    def parts(self) -> tuple[object, ...]:
        return self, self._box

    def names(self) -> dict[str, object]:
        return {
            "prompt": self._prompt.text,
            "cover": self._cover,
            "levels": self._levels,
            "tab": self._tab,
            "group": to_choose_from(self._rules, self._is_on_tab),
            "box": self._box,
            # A projector shows the list, but never what is chosen from it.
            "picked": self._picked.text if self._picked and not self.display.whole_class else "",
            "listed": self._rules.space.rules,
            "example": example_test(self._rules.deck),
        }

    def allows(self, do: str) -> bool:
        """Allows only lifting the cover while there is one, and everything else once it is lifted."""
        if self._cover:
            return do == "uncover"
        return do != "uncover"

    def on_uncover(self, _value: str) -> None:
        self._cover = None
        self.new_turn()

    def on_tab(self, value: str) -> None:
        if value not in (WRITE, *map(str, self._levels)):
            return
        is_to_or_from_writing = value != self._tab and WRITE in (value, self._tab)
        if is_to_or_from_writing and not self.display.whole_class:
            self._picked = None
            self._box.clear()
        self._tab = value

    def on_pick(self, value: str) -> None:
        self._picked = next((rule for rule in self._rules if rule.text == value), None)

    def on_draw(self, _value: str) -> None:
        """Draws one of this tab's rule cards at random."""
        if self._tab != WRITE and not self.display.whole_class:
            self._picked = self._chance.choice([*filter(self._is_on_tab, self._rules)])
            self.notice = _("You drew {rule}.").format(rule=quoted(self._picked.label))

    def on_choose(self, _value: str) -> None:
        if self.display.whole_class:
            self._choose_in_public()
        elif self._picked:
            self._use(self._picked)
        elif self._box.text.strip():
            with self._box.committing() as rule:
                self._use(rule)
        else:
            raise IllegalMove(_("Choose a rule first."))

    def _choose_in_public(self) -> None:
        """Takes only a sure reading, since the class would see any choice, correction or reason."""
        if rule := self._box.meant.sure:
            with suppress(IkydError):
                check_quick_enough(rule, self._box.listed)
                self._use(rule)
                return
        raise IllegalMove(_("That rule can’t be used. Type a rule card’s name just as it is written."))

    def _use(self, rule: Rule) -> None:
        self._prompt.check(rule)
        self._take(rule)

    def _is_on_tab(self, rule: Rule) -> bool:
        return str(rule.difficulty or 0) == self._tab
