"""This script sets ikyd up in .venv, with nothing but Python, and runs it.

python run.py            opens the classroom
python run.py test       runs the tests
python run.py lint       runs ruff, mypy and import-linter
python run.py COMMAND    runs any ikyd command, such as lab or check
"""

import hashlib
import os
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

# Windows refuses a path of 260 characters, and JupyterLab's go 155 below the environment.
LONGEST_ON_WINDOWS = 100
# constraints.txt pins versions that have builds for every Python from the one to the other.
OLDEST, NEWEST = (3, 11), (3, 15)


def environment_for(root: Path, local_app_data: str) -> Path:
    """Returns where the environment goes: in `root`, unless that is too deep for Windows or on a network."""
    is_on_a_network = str(root).startswith("\\\\")
    if local_app_data and (is_on_a_network or len(str(root / ".venv")) > LONGEST_ON_WINDOWS):
        return Path(local_app_data, "ikyd-" + hashlib.sha256(os.fsencode(root)).hexdigest()[:8])
    return root / ".venv"


ROOT = Path(__file__).resolve().parent
VENV = environment_for(ROOT, os.environ.get("LOCALAPPDATA", "") if os.name == "nt" else "")
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(SCRIPTS / ("python.exe" if os.name == "nt" else "python"))
LINTERS = (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"])


def works(*command: str) -> bool:
    """Runs a command quietly, and says whether it succeeded."""
    try:
        return subprocess.run(command, capture_output=True).returncode == 0
    except OSError:
        return False


def make_environment(*options: str) -> bool:
    """Makes the environment afresh, and says whether that succeeded."""
    return works(sys.executable, "-m", "venv", "--clear", *options, str(VENV))


def pip() -> "list[str]":
    """Makes the environment if need be, and returns the command for a pip that installs into it."""
    inner_pip = [PYTHON, "-m", "pip"]
    if works(*inner_pip, "--version") or make_environment():
        return inner_pip
    # Debian and Ubuntu leave out the part of Python that puts pip into a new environment.
    outer_pip = [sys.executable, "-m", "pip", "--python", PYTHON]
    if make_environment("--without-pip") and works(*outer_pip, "--version"):
        return outer_pip
    sys.exit(
        f"Python could not make an environment in {VENV}. Check that you may write there.\n"
        "On Debian or Ubuntu, first run: sudo apt install python3-venv"
    )


def builds_only(platform: str, version: "tuple[int, int]") -> "list[str]":
    """Returns the options that keep pip from compiling, since a teacher's computer has no compiler."""
    options = ["--only-binary", ":all:"]
    if (platform, version) == ("win-arm64", (3, 11)):
        # PyYAML has no build there, but its source installs as plain Python.
        options += ["--no-binary", "pyyaml"]
    return options


def set_up(extra: str) -> None:
    """Installs what is needed, once. After that no network is used."""
    recipe = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    digest = hashlib.sha256(recipe + os.fsencode(ROOT)).hexdigest()
    stamp = VENV / f"installed-{extra or 'ikyd'}"
    if stamp.exists() and stamp.read_text() == digest and works(PYTHON, "-c", ""):
        return
    print("Setting up ikyd. This needs the internet and a few minutes, the first time only.", flush=True)
    quietly = ["install", "--quiet", "--disable-pip-version-check"]
    no_compiling = builds_only(sysconfig.get_platform(), sys.version_info[:2])
    wanted = [f".[{extra}]"] if extra else [".", *no_compiling]
    install = [*pip(), *quietly, "--editable", *wanted]
    if subprocess.call([*install, "--constraint", "constraints.txt"], cwd=ROOT) != 0:
        # A Python newer than the pinned versions may have no builds of them.
        print("The tested versions could not be installed. Trying the newest.", flush=True)
        if os.environ.get("CI") or subprocess.call(install, cwd=ROOT) != 0:
            sys.exit(why_it_failed())
    stamp.write_text(digest)
    (VENV / "installed-ikyd").write_text(digest)


def why_it_failed() -> str:
    if not works(*pip(), "index", "versions", "pip", "--retries", "0"):
        return "The set-up failed, because the packages could not be fetched. Is this machine online?"
    return (
        "The set-up failed, though this machine is online: see the messages above. If they say 'No matching "
        f"distribution', a package has no build for Python {sys.version.split()[0]} on this computer. "
        f"Then install Python {NEWEST[0]}.{NEWEST[1]} from python.org, delete {VENV}, and try again."
    )


def main(arguments: "list[str]") -> int:
    if sys.version_info < OLDEST:
        sys.exit(f"ikyd needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    if not arguments or (arguments[0].startswith("-") and arguments[0] != "--help"):
        arguments = ["serve", *arguments]
    set_up(arguments[0] if arguments[0] in ("test", "lint") else "")
    if arguments[0] == "test":
        # A notebook's cells must stay together, so files are not split.
        spread = ["--numprocesses", "auto", "--maxprocesses", "4", "--dist", "loadfile"]
        # In their own order, the tests that share a browser are together, and the short notebooks come last.
        spread.append("--no-loadscope-reorder")
        return subprocess.call([PYTHON, "-m", "pytest", *spread, *arguments[1:]], cwd=ROOT)
    if arguments[0] == "lint":
        return max(subprocess.call([str(SCRIPTS / tool), *rest], cwd=ROOT) for tool, *rest in LINTERS)
    command = [PYTHON, "-m", "ikyd", *arguments]
    if os.name == "posix":
        os.execv(PYTHON, command)
    # Windows gives Ctrl-C to both processes. Ours must wait while the server ends its kernels.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
