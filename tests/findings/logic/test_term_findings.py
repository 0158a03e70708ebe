"""What is said of each premise of all, some and none is true in a search through every world."""

import random
import re
from typing import NamedTuple

import ikyd
from tests.findings.checks import Checks
from tests.small_worlds import random_sentence, where, worlds


class Premises(NamedTuple):
    given: list
    every: list

    def kinds(self, premises):
        return {thing for things, _named in where(premises, self.every) for thing in things}

    @property
    def removed(self):
        return self.kinds(self.given[:-1]) - self.kinds(self.given)


checks = Checks()
checks.of("terms-marks")(lambda now: now.given[-1].shape in "IO" and not now.removed)
checks.of("terms-names")(lambda now, who: now.given[-1].subject == who and not now.removed)
checks.of("deduce-rules-out")(lambda now, n: n == len(now.removed) > 0)
checks.of("deduce-rules-out-nothing")(lambda now: not now.removed)
checks.of("deduce-clues-clash")(
    lambda now, clues: not now.kinds([now.given[int(n) - 1] for n in re.findall(r"\d+", clues)])
)


def test_the_effect_of_each_premise_is_as_it_is_said_to_be():
    rng = random.Random(3)
    for _ in range(40):
        given = [random_sentence(rng, "AB") for _ in range(4)]
        existential_import = rng.random() < 0.3
        claim = ikyd.argument(map(str, given), str(given[0]), existential_import=existential_import)
        every = worlds(given, existential_import)
        for count in range(1, 5):
            checks.hear(Premises(given[:count], every), claim.after(count).effect)
    assert checks.unheard == []
