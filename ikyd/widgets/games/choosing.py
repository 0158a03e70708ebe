"""The screen on which a person chooses a secret: a rule card, or a rule of their own."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from ikyd.drawing.pages import page
from ikyd.logic.errors import IkydError, IllegalMove
from ikyd.logic.grammar import MAX_LENGTH
from ikyd.logic.hypotheses import Hypotheses
from ikyd.logic.naming import rule_meant
from ikyd.logic.panel import to_choose_from
from ikyd.logic.rules import Rule
from ikyd.logic.translation import _, quoted
from ikyd.widgets.answering import example_test
from ikyd.widgets.games.game_screen import Look
from ikyd.widgets.screen import Page

WRITE = "write"


class Asked(NamedTuple):
    """One secret that is to be chosen: by whom, from which rules, and a check that may refuse it."""

    keeper: str
    prompt: str
    rules: Hypotheses
    check: Callable[[Rule], None] = lambda rule: None


class ChoosingScreen:
    """Calls `take` with the rule, which may refuse it with an IkydError."""

    def __init__(
        self, asked: Asked, look: Look, take: Callable[[Rule], None], chance: Random, *, covered: bool
    ) -> None:
        self.title = look.title
        self._asked, self._rules, self._look, self._take, self._chance = (
            asked,
            asked.rules,
            look,
            take,
            chance,
        )
        self._covered = covered and not look.whole_class
        self._levels = sorted({rule.difficulty or 0 for rule in asked.rules})
        self._tab = str(self._levels[0])
        self._text = self._notice = ""

    def page(self) -> Page:
        # A projector shows the list, but never what is chosen from it.
        text = "" if self._look.whole_class else self._text
        html = page(
            "games/choosing",
            look=self._look,
            asked=self._asked,
            covered=self._covered,
            levels=self._levels,
            tab=self._tab,
            group=to_choose_from(self._rules, self._is_on_tab),
            text=text,
            rule=self._preview() if text else None,
            listed=self._rules.space.rules,
            example=example_test(self._rules.deck),
            notice=self._notice,
        )
        return Page(html, str(self._covered), announcement=self._notice)

    def act(self, do: str, value: str) -> None:
        self._notice = ""
        match do:
            case "uncover":
                self._covered = False
            case "tab" if value in (WRITE, *map(str, self._levels)):
                if WRITE in (value, self._tab) and value != self._tab and not self._look.whole_class:
                    self._text = ""
                self._tab = value
            case "pick" | "type":
                self._text = value[: MAX_LENGTH + 1]
            case "draw" if self._tab != WRITE and not self._look.whole_class and not self._covered:
                self._text = self._chance.choice([*filter(self._is_on_tab, self._rules)]).text
                self._notice = _("You drew {rule}.").format(rule=quoted(self._rule().label))
            case "choose" if not self._covered:
                try:
                    self._take(self._rule())
                except IkydError as error:
                    hidden = _("That rule can’t be used. Type a rule card’s name just as it is written.")
                    self._notice = hidden if self._look.whole_class else str(error)

    def _is_on_tab(self, rule: Rule) -> bool:
        return str(rule.difficulty or 0) == self._tab

    def _rule(self) -> Rule:
        if not self._text.strip():
            raise IllegalMove(_("Choose a rule first."))
        rule = rule_meant(self._text, self._rules)
        self._asked.check(rule)
        return self._rules.space.as_listed(rule)

    def _preview(self) -> Rule | None:
        try:
            return self._rule()
        except IkydError:
            return None  # It may be half typed. Choosing it gives the reason.
