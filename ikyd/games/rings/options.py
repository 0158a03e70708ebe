"""The rings' own options: the kind of each ring, the co-op variant, and whether colors count."""

from dataclasses import dataclass, replace
from numbers import Integral
from typing import Any, Self

from ikyd.common.errors import IkydError, one_of
from ikyd.common.translation import _, quoted
from ikyd.games.dealing import hand_size
from ikyd.games.options import Options, SecretPrompt
from ikyd.games.rings.board import Label
from ikyd.games.rings.kinds import USUAL_RINGS, Ring, on_offer, rings_of
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.rules.rule import Rule

FULL_HAND = 5
MOST_FINDERS, MOST_COOP_FINDERS = 5, 3


def check_secret(secret: Rule) -> None:
    if secret.looks_back:
        raise IkydError(_("A ring’s rule can’t look at the previous card."))


@dataclass(frozen=True)
class RingsOptions(Options):
    keeper_role = _("Knower")
    most_players = MOST_FINDERS

    rings: tuple[str, ...] = ()
    coop: bool = False
    no_colors: bool = False

    @property
    def is_coop(self) -> bool:
        """A Finder alone always plays co-op."""
        return self.coop or len(self.players) == 1

    @property
    def largest_table(self) -> int:
        return MOST_COOP_FINDERS if self.coop else MOST_FINDERS

    @property
    def on_offer(self) -> dict[str, Label]:
        return on_offer(self.rules)

    @property
    def has_color_rules(self) -> bool:
        return any(rule.needs_color for rule in self.rules)

    def with_rules(self, rules: Hypotheses) -> Self:
        return super().with_rules(rules).with_own("rings", None)

    def simplest(self) -> Self:
        return self.with_own("rings", 1)

    def with_own(self, name: str, value: Any) -> Self:
        if name == "ring":  # Adds or drops one, but never the last.
            chosen = tuple(kind for kind in self.on_offer if (kind in self.rings) != (kind == value))
            return replace(self, rings=chosen or self.rings)
        return replace(self, rings=self._kinds(value)) if name == "rings" else super().with_own(name, value)

    def _kinds(self, given: object) -> tuple[str, ...]:
        kinds = tuple(self.on_offer)
        if given is None or (isinstance(given, Integral) and 1 <= int(given) <= len(kinds)):
            return kinds[: USUAL_RINGS if given is None else int(given)]
        if not isinstance(given, list | tuple | str):
            cause = _("rings: give 1, 2 or 3, or a list such as ['attribute', 'context'], not {value}.")
            raise IkydError(cause.format(value=quoted(repr(given))))
        known = dict.fromkeys([*kinds, *(rule.family for rule in self.rules if rule.family)])
        return tuple(one_of("rings", kind, known) for kind in ([given] if isinstance(given, str) else given))

    def checked_rings(self) -> tuple[Ring, ...]:
        """The table's rings. It refuses a table that no secrets could make playable."""
        if not 1 <= len(self.players) <= self.largest_table:
            cause = (
                _("Co-op is for 1 to {most} Finders besides the Knower, not {finders}.")
                if self.coop
                else _("Things in Rings is for 1 to {most} Finders besides the Knower, not {finders}.")
            )
            raise IkydError(cause.format(most=self.largest_table, finders=len(self.players)))
        if self.keeper != "table":
            self.hand_size(len(self.rules.deck))
        return rings_of(self.rules, self.rings, no_colors=self.no_colors)

    @property
    def hands(self) -> int:
        """The Knower takes one, or in co-op two, and a hand's worth is left to draw from."""
        return len(self.players) + 2 + self.is_coop

    def hand_size(self, things: int) -> int:
        return hand_size(things, self.hands, spare=0, full=FULL_HAND)

    def prompts(self) -> list[SecretPrompt]:
        text = _("Knower, choose the rule for {ring}.")
        return [
            SecretPrompt(text.format(ring=label.name), rules, check_secret)
            for label, rules in self.checked_rings()
        ]
