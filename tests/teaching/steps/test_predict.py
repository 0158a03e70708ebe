"""The step Predict is marked by the rules that are left."""

import pytest

from ikyd.teaching.steps.predict import Predict


@pytest.mark.parametrize(
    ("card", "key"), [("pink cat 5", "yes"), ("green goat 2", "no"), ("blue cat 2", "can't tell")]
)
def test_predict_goes_by_the_survivors_not_by_the_secret(deck, scene, card, key):
    step, before = Predict(card), scene("pink cat 3")
    for said in ("yes", "no", "can't tell"):
        outcome = step.judge(before, (said,))
        assert outcome.mark == ("right" if said == key else "wrong")
        assert outcome.after == before.remaining
