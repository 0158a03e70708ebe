"""These are the questions that a stepper in deduction asks before it shows what a clue does."""

from collections.abc import Mapping
from typing import NamedTuple

from ikyd.common.feedback import NOTHING, Feedback, found
from ikyd.common.translation import _
from ikyd.teaching.scenes.questions import Mark, headed

# Each answer is stored under its name.
_SHARES = {
    "none": _("None"),
    "under half": _("Fewer than half"),
    "half": _("Exactly half"),
    "over half": _("More than half"),
    "all": _("All"),
}


class Guess(NamedTuple):
    """A guess is what a student can be asked before a slide is shown."""

    prompt: str
    options: Mapping[str, str]
    key: str
    finding: Feedback = NOTHING

    def mark(self, says: str) -> Mark:
        return "right" if says == self.key else "wrong"

    def feedback(self, says: str) -> Feedback:
        return headed(self.mark(says), self.finding)


def share_guess(prompt: str, count: int, total: int) -> Guess:
    """Returns the question “how many of these?”. It offers only the shares that so many could have."""
    possible = {_share(some, total) for some in (0, 1, total // 2, total - 1, total)}
    options = {name: words for name, words in _SHARES.items() if name in possible}
    finding = found("expect-share-of-rows", _("It is {n:,} of {total:,}."), n=count, total=total)
    return Guess(prompt, options, _share(count, total), finding)


def _share(count: int, total: int) -> str:
    if count == 0:
        return "none"
    if count == total:
        return "all"
    if 2 * count == total:
        return "half"
    return "under half" if 2 * count < total else "over half"
