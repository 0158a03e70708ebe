"""The tests of game tables can ask for deals that repeat."""

import pytest

from ikyd.classroom.kinds import game_tables
from ikyd.common.chance import Dice


@pytest.fixture
def seeded_deals(monkeypatch):
    seeds = iter(range(1000))
    monkeypatch.setattr(game_tables, "Dice", lambda _none: Dice(next(seeds)))
