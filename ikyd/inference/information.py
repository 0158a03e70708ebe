"""This module measures how much a question can be expected to tell."""

from math import log2


def information(yes: float, no: float, unknown: float) -> float:
    """Returns the bits to expect from a question, given the weights of those who say yes, no or can't say.

    It is the mutual information of rule and answer, where a rule that can't say counts as a fair coin.
    """
    total = yes + no + unknown
    if not total:
        return 0.0
    chances = [(side + unknown / 2) / total for side in (yes, no)]
    entropy = -sum(chance * log2(chance) for chance in chances if chance)
    # It is rounded, so that equal splits tie whatever order their weights were added in.
    return max(0.0, round(entropy - unknown / total, 12))
