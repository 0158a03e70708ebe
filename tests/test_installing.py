"""The set-up, for computers that the tests don't run on."""

import subprocess
import sys
from pathlib import Path

import pytest

import ikyd
import run
from ikyd.drawing.paper.document import Document


@pytest.mark.slow
@pytest.mark.parametrize("python", ["3.12", "3.14"])
@pytest.mark.parametrize("system", ["apple-darwin", "pc-windows-msvc"])
@pytest.mark.parametrize("chip", ["x86_64", "aarch64"])
def test_every_pinned_package_has_a_build(chip, system, python):
    command = [sys.executable, "-m", "uv", "pip", "compile", "pyproject.toml", "-c", "constraints.txt"]
    command += ["--only-binary", ":all:", "--python-platform", f"{chip}-{system}", "--python-version", python]
    done = subprocess.run(command, cwd=run.ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert ("typst==" in done.stdout) == ((chip, system) != ("aarch64", "pc-windows-msvc"))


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


@pytest.mark.parametrize(("is_online", "said"), [(True, "has no build"), (False, "Is this machine online?")])
def test_a_failed_set_up_blames_the_network_only_if_it_is_down(monkeypatch, is_online, said):
    monkeypatch.setattr(run, "works", lambda *command: is_online or "index" not in command)
    assert said in run.why_it_failed()
