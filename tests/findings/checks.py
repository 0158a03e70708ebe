"""Checks say what must be so whenever a finding is said. Each part of the kit has a set of its own."""

from collections import Counter

from ikyd.common.feedback import Feedback


class Checks:
    """A check takes the situation and the finding's blanks, and returns whether the sentence is true.

    It must work that out from the log and the cards, and not by calling the code that chose the sentence.
    """

    def __init__(self):
        self.by_name = {}
        self.heard = Counter()

    def of(self, *names):
        """Returns a decorator that makes a function the check of the findings with these names."""

        def add(check):
            for name in names:
                assert name not in self.by_name, f"{name} has a check already."
                self.by_name[name] = check
            return check

        return add

    def hear(self, situation, *lines):
        """Fails unless each line is made of findings, all of which hold in the situation."""
        for line in filter(None, lines):
            assert isinstance(line, Feedback), f"“{line}” comes from no finding."
            assert line.findings, f"“{line}” comes from no finding."
            for name, blanks in line.findings:
                self.heard[name] += 1
                assert self.by_name[name](situation, **blanks), f"{name}: “{line}” is false of {situation}"

    @property
    def unheard(self):
        """Returns the names whose checks have never run. Play must be varied enough to leave none."""
        return sorted(set(self.by_name) - set(self.heard))
