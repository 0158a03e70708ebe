"""The rings add these options: the kind of each ring, the co-op variant, and whether colors count."""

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
        """Says whether the game is co-op, as it always is for a Finder alone."""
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
        """Sets an option. "rings" sets all of the rings, and "ring" adds or drops one, but never the last."""
        if name == "ring":
            chosen = tuple(kind for kind in self.on_offer if self._is_chosen_after(kind, toggled=value))
            return replace(self, rings=chosen or self.rings)
        if name == "rings":
            return replace(self, rings=self._kinds(value))
        return super().with_own(name, value)

    def _is_chosen_after(self, kind: str, toggled: object) -> bool:
        if kind == toggled:
            return kind not in self.rings
        return kind in self.rings

    def _kinds(self, given: object) -> tuple[str, ...]:
        """Returns the kinds of ring that are asked for by None, a number, a name or a list of names."""
        kinds = tuple(self.on_offer)
        if given is None:
            return kinds[:USUAL_RINGS]
        if isinstance(given, Integral) and 1 <= int(given) <= len(kinds):
            return kinds[: int(given)]
        if not isinstance(given, list | tuple | str):
            cause = _("rings: give 1, 2 or 3, or a list such as ['attribute', 'context'], not {value}.")
            raise IkydError(cause.format(value=quoted(repr(given))))
        names = [given] if isinstance(given, str) else given
        families = [rule.family for rule in self.rules if rule.family]
        known = dict.fromkeys([*kinds, *families])
        return tuple(one_of("rings", name, known) for name in names)

    def checked_rings(self) -> tuple[Ring, ...]:
        """Returns the table's rings, and refuses a table that no secrets could make playable."""
        if not 1 <= len(self.players) <= self.largest_table:
            if self.coop:
                cause = _("Co-op is for 1 to {most} Finders besides the Knower, not {finders}.")
            else:
                cause = _("Things in Rings is for 1 to {most} Finders besides the Knower, not {finders}.")
            raise IkydError(cause.format(most=self.largest_table, finders=len(self.players)))
        if self.keeper != "table":
            self.hand_size(len(self.rules.deck))
        return rings_of(self.rules, self.rings, no_colors=self.no_colors)

    @property
    def hands(self) -> int:
        """Returns how many hands a deal needs: the Finders', the Knower's, and one to draw from."""
        knower_hands = 2 if self.is_coop else 1
        return len(self.players) + knower_hands + 1

    def hand_size(self, things: int) -> int:
        return hand_size(things, self.hands, spare=0, full=FULL_HAND)

    def prompts(self) -> list[SecretPrompt]:
        text = _("Knower, choose the rule for {ring}.")
        return [
            SecretPrompt(text.format(ring=label.name), rules, check_secret)
            for label, rules in self.checked_rings()
        ]
