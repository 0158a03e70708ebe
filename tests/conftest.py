"""These settings and fixtures serve every test."""

import gc
import os
import textwrap
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import ikyd
from ikyd.common.settings import DATA
from ikyd.screens.presenter import Presenter
from tests.classes import School
from tests.samples import EVERY_KIND, EXPLAIN, lesson_text
from tests.sharing import share_what_is_built_in

pytest.register_assert_rewrite("tests.browser.notebooks.jupyterlab", "tests.servers")
settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")
Presenter.raise_errors = True
os.environ[DATA] = NOWHERE = str(Path(__file__).with_name("no such folder"))
share_what_is_built_in()
# At its usual pace, collecting garbage takes a twelfth of the tests' time.
gc.set_threshold(20_000)


def pytest_collection_finish():
    """Spares the collector all that has been imported, which lasts to the end anyway."""
    gc.freeze()


def pytest_terminal_summary(terminalreporter):
    """Gives each reason for skipping once, not once for each test."""
    for reason in {report.longrepr[2] for report in terminalreporter.stats.get("skipped", [])}:
        terminalreporter.write_line(reason, yellow=True)


@pytest.fixture(autouse=True)
def _no_files_of_the_users(monkeypatch):
    monkeypatch.setenv(DATA, NOWHERE)


@pytest.fixture(scope="session")
def deck():
    return ikyd.load_deck("characters")


@pytest.fixture
def write(tmp_path):
    """Writes a file into the test's folder, and gives its path."""

    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else textwrap.dedent(content).encode())
        return path

    return write


@pytest.fixture
def school(tmp_path, monkeypatch, write):
    """Returns a class whose teacher has the lesson "every", with a step of each kind."""
    write("lessons/every.toml", lesson_text(*EVERY_KIND, EXPLAIN, title="Every"))
    monkeypatch.setenv(DATA, str(tmp_path))
    return School(tmp_path)
