"""The tests of steps share a scene of four rules."""

import pytest

import ikyd
from ikyd.teaching.scenes.rule_scene import RuleScene
from tests.samples import CAT, FOUR_RULES


@pytest.fixture
def scene(deck):
    def scene(*clues, secret=CAT, rules=FOUR_RULES):
        scene = RuleScene(deck.rule(secret), ikyd.hypotheses(deck, rules))
        for clue in clues:
            scene = scene.tested(deck.card(clue))
        return scene

    return scene
