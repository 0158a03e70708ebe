"""How a player who holds one guess at a time chooses it."""

from ikyd.inference.hypotheses import Hypotheses
from ikyd.rules.rule import Rule


def simplest(seen: Hypotheses) -> Rule | None:
    """The survivor with the shortest spelling. It ignores difficulty marks, so games can check those."""
    return min(seen, key=lambda rule: (rule.looks_back, len(rule.text.split())), default=None)
