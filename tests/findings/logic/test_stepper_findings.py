"""What the stepper says of a guess about an argument is true, by a count that is made afresh."""

import random
from itertools import product
from types import SimpleNamespace

import ikyd
from ikyd.common.activity import Running
from ikyd.screens.steppers.arguments import ArgumentStepperScreen
from ikyd.teaching.argument_walk import ArgumentWalk
from tests.classes import Device
from tests.findings.checks import Checks

MEANINGS = {
    "p → q": lambda p, q, r: q or not p,
    "q ∨ r": lambda p, q, r: q or r,
    "¬q": lambda p, q, r: not q,
    "p ∧ r": lambda p, q, r: p and r,
    "p ↔ r": lambda p, q, r: p == r,
}
SHARES = {
    "none": lambda share: share == 0,
    "under half": lambda share: 0 < share < 0.5,
    "half": lambda share: share == 0.5,
    "over half": lambda share: 0.5 < share < 1,
    "all": lambda share: share == 1,
}

checks = Checks()
checks.of("expect-share-of-rows")(lambda now, n, total: (n, total) == (now.fallen, now.before))
checks.of("mark-right")(lambda now: SHARES[now.says](now.fallen / now.before))
checks.of("mark-wrong")(lambda now: not SHARES[now.says](now.fallen / now.before))


def test_every_answer_on_offer_hears_the_truth():
    chance = random.Random(0)
    for _case in range(20):
        premises = chance.sample([*MEANINGS], 4)
        rows = [*product([True, False], repeat=3)]
        walk = ArgumentWalk(ikyd.argument(premises, "p ∧ q ∧ r"))
        for premise, slide in zip(premises, walk.slides[1:], strict=False):
            before, rows = len(rows), [row for row in rows if MEANINGS[premise](*row)]
            if not before:
                assert slide.guess is None
                continue
            possible = [name for name in SHARES if any(SHARES[name](n / before) for n in range(before + 1))]
            assert [*slide.guess.options] == possible
            for says in possible:
                now = SimpleNamespace(says=says, before=before, fallen=before - len(rows))
                checks.hear(now, slide.guess.feedback(says))
    assert checks.unheard == []


def test_the_rows_that_are_listed_and_the_rest_add_up():
    walk = ArgumentWalk(ikyd.argument(["R ⊃ (H ∨ B)", "~R"], "~H · ~B"))
    device = Device(ArgumentStepperScreen(Running(walk), predict=False))
    assert "…and" not in device.press("forward").text
    assert "rules out 3 rows" in device.press("forward").text
    assert "…and 1 more" in device.text
