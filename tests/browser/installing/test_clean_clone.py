"""The README's first command works in a clean clone, on the oldest Python and on the newest."""

import os
import subprocess

import pytest

import run
from tests.browser.publishing.pages import saved
from tests.servers import publish, running

# Every process reads this as it starts, the kernels too. The option -W can't name a whole package.
STRICT = """import warnings
for kind in (DeprecationWarning, PendingDeprecationWarning):
    warnings.filterwarnings("error", category=kind, module=r"ikyd(\\..*)?$|__main__$")
"""


def python_of(version):
    for path in filter(None, os.environ.get("IKYD_PYTHONS", "").split(os.pathsep)):
        if subprocess.check_output([path, "--version"], text=True).startswith(
            "Python {}.{}.".format(*version)
        ):
            return path
    return (pytest.fail if os.environ.get("CI") else pytest.skip)("IKYD_PYTHONS lacks one: see .ci/run.")


@pytest.mark.slow
@pytest.mark.parametrize("version", [run.OLDEST, run.NEWEST], ids=["oldest", "newest"])
def test_a_clean_clone_sets_itself_up_and_teaches(student, tmp_path, write, monkeypatch, version):
    clone, data = tmp_path / "clone", tmp_path / "data"
    command = [python_of(version), clone / "run.py"]
    subprocess.run(["git", "clone", "--quiet", run.ROOT, clone], check=True)
    first = subprocess.run([*command, "check", "cross-it-out"], capture_output=True, text=True)
    assert (first.returncode, "Trying the newest" in first.stdout) == (0, False), first.stderr

    monkeypatch.setenv("PYTHONPATH", str(write("strict/sitecustomize.py", STRICT).parent))
    with running("serve", "--data", data, command=command) as server:
        pupil = student().visit(server.url)
        pupil.press("Start: Cross it out")
        assert list(pupil.play("cross-it-out", well=True))[-1] == "summary"
        teacher = student().visit(server.console)
        teacher.press("Results")
        assert saved(teacher, "Excel", tmp_path).read_bytes()[:2] == b"PK"
        for one in (pupil, teacher):
            one.leave()
        assert "Warning" not in server.output

    subprocess.run([*command, "print", "cross-it-out", "--out", tmp_path / "lesson.pdf"], check=True)
    publish("cross-it-out", "--out", tmp_path / "page.html", "--data", data, command=command)
    handed_in = run.ROOT / "tests/release/second/handed-in"
    write("data/lessons/every.toml", (handed_in.parent / "data/lessons/every.toml").read_bytes())
    subprocess.run([*command, "collect", handed_in, "--data", data], check=True)
