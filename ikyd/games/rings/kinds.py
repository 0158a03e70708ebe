"""A deck offers some kinds of ring, and each kind draws its secret from certain rule cards."""

from collections.abc import Sequence
from typing import NamedTuple

from ikyd.common.errors import IkydError, hint
from ikyd.common.translation import _, capitalized, quoted
from ikyd.games.rings.board import MOST_RINGS, Label
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.inference.induction.spaces import Space
from ikyd.inference.rule_proposals import family_name

USUAL_RINGS = 2
USUAL = {
    "attribute": Label(_("Attribute"), _("What is it like?")),
    "word": Label(_("Word"), _("How is it spelled or said?")),
    "context": Label(_("Context"), _("Where or how is it used?")),
}
# On any other deck, a ring may have any rule card.
_ANY = {
    "a": Label(_("Ring A"), _("Any rule card")),
    "b": Label(_("Ring B"), _("Any rule card")),
    "c": Label(_("Ring C"), _("Any rule card")),
}


class Ring(NamedTuple):
    label: Label
    rules: Hypotheses


def on_offer(rules: Hypotheses) -> dict[str, Label]:
    """Returns the rings that the set-up offers. A game of n rings has the first n unless told otherwise."""
    return USUAL if USUAL.keys() <= {rule.family for rule in rules} else _ANY


def rings_of(rules: Hypotheses, kinds: Sequence[str], *, no_colors: bool = False) -> tuple[Ring, ...]:
    """Returns a ring for each kind. A kind is one that is on offer, or a family of the deck's rule cards."""
    if not 1 <= len(kinds) <= MOST_RINGS or len(set(kinds)) < len(kinds):
        raise IkydError(_("Choose one, two or three different rings."))
    # Things are placed in no order, so a rule can't look at the previous one.
    usable = [rule for rule in rules if not rule.looks_back]
    if no_colors:
        usable = [rule for rule in usable if not rule.needs_color]
    families = {
        rule.family: Label(capitalized(family_name(rule.family, rule.deck))) for rule in usable if rule.family
    }
    labels = families | on_offer(rules)
    rings = []
    for kind in kinds:
        if kind not in labels:
            cause = _("There is no ring called {name}.")
            raise IkydError(f"{cause.format(name=quoted(kind))} {hint(kind, labels)}")
        takes_any_rule = labels[kind] is _ANY.get(kind)
        listed = [rule for rule in usable if takes_any_rule or rule.family == kind]
        if not listed:
            raise IkydError(_("A ring needs rule cards that don’t look at the previous card."))
        rings.append(Ring(labels[kind], Hypotheses.of(Space(rules.deck, listed))))
    return tuple(rings)
