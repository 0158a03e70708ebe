"""A case is judged in the same words, whether it is a row of a table or a small world."""

from collections.abc import Sequence

from ikyd.common.feedback import NOTHING, Feedback, found
from ikyd.common.translation import _

# Whether a sentence is true in a case, and why.
Weighed = tuple[bool, str]
# Of more premises than this, a case says only that they are all true in it, or which is the first false one.
_MOST_EXPLAINED = 6


def case_fault(premises: Sequence[Weighed], conclusion: Weighed) -> Feedback:
    """Says which premise is false in a case, or that the conclusion is true, if either is so."""
    for number, (holds, _why) in enumerate(premises, 1):
        if not holds:
            return found("case-premise-false", _("Premise {n} is false in your case."), n=number)
    holds, _why = conclusion
    return found("case-conclusion-true", _("The conclusion is true in your case.")) if holds else NOTHING


def case_reasons(premises: Sequence[Weighed], conclusion: Weighed) -> tuple[tuple[bool, Feedback], ...]:
    """Returns whether each premise and the conclusion are true in a case, with the line that says why."""
    reasons = [
        (holds, found("case-premise", _("Premise {n}: {reason}"), n=number, reason=why))
        for number, (holds, why) in enumerate(premises, 1)
    ]
    if len(reasons) > _MOST_EXPLAINED:
        false_ones = [reason for reason in reasons if not reason[0]]
        reasons = false_ones[:1] or [(True, found("case-all-true", _("Every premise is true here.")))]
    holds, why = conclusion
    return (*reasons, (holds, found("case-conclusion", _("Conclusion: {reason}"), reason=why)))
