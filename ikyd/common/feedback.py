"""Each sentence of feedback states a named finding, so that a test can check it whenever it is said."""

from collections.abc import Mapping
from typing import NamedTuple


class Finding(NamedTuple):
    """A finding is a claim about what a student did or can see. `blanks` is what its sentence names."""

    name: str
    blanks: Mapping[str, object]


class Feedback(str):
    """Feedback is text that knows which findings it states. Only `found` and `together` make any.

    A field that takes feedback has this type, so mypy refuses a sentence that has no finding.
    """

    findings: tuple[Finding, ...] = ()


# What we say when we can't tell what a student did.
NOTHING = Feedback()


def found(name: str, sentence: str, /, **blanks: object) -> Feedback:
    """Returns a translated sentence with its blanks filled, as the finding of this name.

    Write the name out in the call. tests/findings/ collects the names, and needs a check for each.
    """
    feedback = Feedback(sentence.format(**blanks))
    feedback.findings = (Finding(name, blanks),)
    return feedback


def together(*parts: Feedback) -> Feedback:
    """Returns one line of feedback that says each of the parts in turn."""
    feedback = Feedback(" ".join(part for part in parts if part))
    feedback.findings = tuple(finding for part in parts for finding in part.findings)
    return feedback
