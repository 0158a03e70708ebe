"""Most tests of the maker begin with a workbook of animals."""

import pandas as pd
import pytest

import ikyd
from ikyd.common.settings import DATA
from tests.presses import upload
from tests.samples import ANIMALS, workbook


@pytest.fixture(scope="module")
def animals():
    return ikyd.load_deck(pd.DataFrame(ANIMALS[1:], columns=ANIMALS[0]))


@pytest.fixture
def maker(tmp_path, monkeypatch):
    monkeypatch.setenv(DATA, str(tmp_path))
    return upload(ikyd.make(), "animals.xlsx", workbook(ANIMALS))
