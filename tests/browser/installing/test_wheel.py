"""The package works for someone who has no checkout."""

import os
import subprocess
import sys
import venv
from pathlib import Path
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from tests.servers import publish, running

ROOT = Path(__file__).parents[3]


def wheel_in(folder):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=ROOT, check=True
    )
    return next(folder.glob("*.whl"))


def test_the_wheel_has_the_kit_and_no_solution(tmp_path):
    with ZipFile(wheel_in(tmp_path)) as wheel:
        names = wheel.namelist()
        assert {name.removeprefix("ikyd/data/") for name in names if name.startswith("ikyd/data/")} == {
            f"{folder}/{path.name}"
            for folder in ("decks", "lessons", "notebooks")
            for path in (ROOT / folder).glob("[!.]*")
        }
        assert [name for name in names if b"BEGIN SOLUTION" in wheel.read(name)] == []
    assert b"BEGIN SOLUTION" in (ROOT / "solutions/size-principle.ipynb").read_bytes()


@pytest.mark.slow
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed_elsewhere_it_serves_and_publishes_a_lesson(student, tmp_path, source):
    package = wheel_in(tmp_path) if source == "wheel" else f"git+{ROOT.as_uri()}"
    venv.create(tmp_path / "env", with_pip=True)
    scripts = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin")
    pinned = ["-q", "-c", ROOT / "constraints.txt"]
    # uv installs the dependencies far sooner. The test of a clean clone has pip install those too.
    uv = [sys.executable, "-m", "uv", "pip", "install", "--python", tmp_path / "env"]
    subprocess.run([*uv, *pinned, "-r", ROOT / "pyproject.toml"], check=True)
    subprocess.run([scripts / "pip", "install", *pinned, package], check=True)

    with running("serve", command=[scripts / "ikyd"], cwd=tmp_path) as server:
        pupil = student().visit(server.url)
        pupil.press("Start: Cross it out")
        assert list(pupil.play("cross-it-out", well=True))[-1] == "summary"
        expect(pupil.stage).to_contain_text("Right on the first try: 7 of 7.")
        pupil.leave()

    if source == "wheel":
        publish("if-then", "--out", "page.html", "--data", "data", command=[scripts / "ikyd"], cwd=tmp_path)
        pupil = student(offline=True).visit((tmp_path / "page.html").as_uri())
        assert list(pupil.play("if-then", well=True))[-1] == "summary"
