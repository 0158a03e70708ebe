"""This module measures how much a question can be expected to tell."""

from math import log2


def information(yes: float, no: float, unknown: float) -> float:
    """The mutual information of rule and answer, taking a rule that can't say as a fair coin."""
    total = yes + no + unknown
    if not total:
        return 0.0
    chances = [(side + unknown / 2) / total for side in (yes, no)]
    entropy = -sum(chance * log2(chance) for chance in chances if chance)
    # Rounded, so that equal splits tie whatever order their weights were added in.
    return max(0.0, round(entropy - unknown / total, 12))
