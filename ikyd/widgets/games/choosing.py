"""The screen on which a person chooses a secret: a rule card, or a rule of their own."""

from collections.abc import Callable

from ikyd.drawing.pages import page
from ikyd.logic.errors import IkydError, IllegalMove
from ikyd.logic.grammar import MAX_LENGTH
from ikyd.logic.hypotheses import Hypotheses
from ikyd.logic.naming import rule_meant
from ikyd.logic.panel import MANY, Group, Tile
from ikyd.logic.rules import Rule
from ikyd.logic.translation import _
from ikyd.widgets.answering import example_test
from ikyd.widgets.games.game_screen import Look
from ikyd.widgets.screen import Page

WRITE = "write"


class ChoosingScreen:
    """Calls `take` with the rule, which may refuse it with an IkydError."""

    def __init__(self, rules: Hypotheses, look: Look, take: Callable[[Rule], None], *, covered: bool) -> None:
        self.title = look.title
        self._rules, self._look, self._take = rules, look, take
        self._covered = covered and not look.whole_class
        self._levels = sorted({rule.difficulty or 0 for rule in rules})
        self._tab = str(self._levels[0])
        self._text = self._notice = ""

    def page(self) -> Page:
        # A projector shows the list, but never what is chosen from it.
        text = "" if self._look.whole_class else self._text
        tiles = [
            Tile(place, rule, None, "", None)
            for place, rule in enumerate(self._rules)
            if str(rule.difficulty or 0) == self._tab
        ]
        html = page(
            "games/choosing",
            look=self._look,
            covered=self._covered,
            levels=self._levels,
            tab=self._tab,
            group=Group("all", "", tuple(tiles[:MANY]), len(tiles[MANY:])),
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
            case "choose" if not self._covered:
                try:
                    self._take(self._rule())
                except IkydError as error:
                    hidden = _("That rule can’t be used. Type a rule card’s name just as it is written.")
                    self._notice = hidden if self._look.whole_class else str(error)

    def _rule(self) -> Rule:
        if not self._text.strip():
            raise IllegalMove(_("Choose a rule first."))
        return self._rules.space.as_listed(rule_meant(self._text, self._rules))

    def _preview(self) -> Rule | None:
        try:
            return self._rule()
        except IkydError:
            return None  # It may be half typed. Choosing it gives the reason.
