"""The set-up works on computers that the tests don't run on."""

import subprocess
import sys
from pathlib import Path, PureWindowsPath

import pytest
from packaging.utils import canonicalize_name

import ikyd
import run
from ikyd.drawing.paper.document import Document

COMPUTERS = {
    "macosx-x86_64": "x86_64-apple-darwin",
    "macosx-arm64": "aarch64-apple-darwin",
    "win-amd64": "x86_64-pc-windows-msvc",
    "win-arm64": "aarch64-pc-windows-msvc",
    "linux-x86_64": "x86_64-manylinux_2_28",
    "linux-aarch64": "aarch64-manylinux_2_28",
}


def pinned_names(text):
    return {canonicalize_name(line.partition("==")[0]) for line in text.splitlines() if "==" in line}


@pytest.mark.slow
@pytest.mark.parametrize("minor", range(run.OLDEST[1], run.NEWEST[1] + 1))
@pytest.mark.parametrize("computer", COMPUTERS)
def test_every_package_is_pinned_and_has_a_build(computer, minor):
    command = [sys.executable, "-m", "uv", "pip", "compile", "pyproject.toml", "-c", "constraints.txt"]
    command += ["--python-platform", COMPUTERS[computer], "--python-version", f"3.{minor}", "--no-header"]
    command += run.builds_only(computer, (3, minor))
    done = subprocess.run(command, cwd=run.ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    needed = pinned_names(done.stdout)
    assert needed - pinned_names((run.ROOT / "constraints.txt").read_text(encoding="utf-8")) <= {"pip"}
    assert ("typst" in needed) == (computer != "win-arm64")


def test_without_typst_a_pdf_is_refused_in_plain_words(monkeypatch):
    monkeypatch.setitem(sys.modules, "typst", None)
    with pytest.raises(ikyd.IkydError, match="Windows on ARM"):
        Document("Title").pdf("a4")


def test_a_folder_that_is_too_deep_for_windows_has_its_environment_elsewhere():
    deep, local = Path("/", *["OneDrive - School"] * 6), "/Users/me/AppData/Local"
    assert run.environment_for(deep, local).parent == Path(local)
    assert run.environment_for(deep, local) != run.environment_for(deep / "copy", local)
    assert run.environment_for(deep, "") == deep / ".venv"
    assert run.environment_for(Path("/ikyd"), local) == Path("/ikyd/.venv")


def test_a_folder_on_a_schools_network_has_its_environment_on_this_computer():
    shared, local = PureWindowsPath(r"\\school\staff\ikyd"), "/Users/me/AppData/Local"
    assert run.environment_for(shared, local).parent == Path(local)


@pytest.mark.parametrize(("is_online", "said"), [(True, "has no build"), (False, "Is this machine online?")])
def test_a_failed_set_up_blames_the_network_only_if_it_is_down(monkeypatch, is_online, said):
    monkeypatch.setattr(run, "works", lambda *command: is_online or "index" not in command)
    assert said in run.why_it_failed()
