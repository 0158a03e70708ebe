import textwrap

import pytest
from hypothesis import HealthCheck, settings

import ikyd
from ikyd.files.places import OWN_FOLDER
from ikyd.widgets.window import Window

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")
Window.raise_errors = True


def pytest_terminal_summary(terminalreporter):
    """Gives each reason for skipping once, not once for each test."""
    for reason in {report.longrepr[2] for report in terminalreporter.stats.get("skipped", [])}:
        terminalreporter.write_line(reason, yellow=True)


@pytest.fixture(autouse=True)
def _only_built_in_files(monkeypatch):
    monkeypatch.delenv(OWN_FOLDER, raising=False)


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
