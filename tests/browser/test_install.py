"""The package as someone gets it who has no checkout. Run with: python run.py test -m install"""

import os
import subprocess
import sys
import venv
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.servers import running

ROOT = Path(__file__).parents[2]


@pytest.mark.install
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed_elsewhere_it_serves_a_lesson(student, tmp_path, source):
    if source == "wheel":
        subprocess.run(
            [sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", tmp_path, ROOT], check=True
        )
        (package,) = tmp_path.glob("*.whl")
    else:
        package = f"git+{ROOT.as_uri()}"
    venv.create(tmp_path / "env", with_pip=True)
    scripts = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin")
    subprocess.run([scripts / "pip", "install", "-q", "-c", ROOT / "constraints.txt", package], check=True)

    (data,) = (tmp_path / "env").rglob("site-packages/ikyd/data")
    for folder in ("decks", "lessons", "notebooks"):
        assert {path.name for path in (data / folder).iterdir()} == {
            path.name for path in (ROOT / folder).glob("[!.]*")
        }

    with running("serve", command=[scripts / "ikyd"], cwd=tmp_path) as server:
        pupil = student().visit(server.url)
        pupil.press("Start: Cross it out")
        assert list(pupil.play("cross-it-out", well=True))[-1] == "summary"
        expect(pupil.stage).to_contain_text("Right on the first try: 10 of 10.")
        pupil.leave()
