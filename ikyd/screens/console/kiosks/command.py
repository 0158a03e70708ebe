"""This module words the command that serves a kiosk, for the way that ikyd was installed on this computer."""

import re
import shlex
import shutil
import sys
from pathlib import Path

from ikyd.common.settings import usual_folder

_LAUNCHER = Path(__file__).resolve().parents[4] / "run.py"
# The launcher leaves this file in the environment that it makes, which is on nobody's PATH.
_LAUNCHERS_STAMP = "installed-ikyd"


def _program() -> list[str]:
    if _LAUNCHER.exists() and Path(sys.prefix, _LAUNCHERS_STAMP).exists():
        return ["py" if sys.platform == "win32" else "python3", str(_LAUNCHER)]
    return ["ikyd"] if shutil.which("ikyd") else [sys.executable, "-m", "ikyd"]


def serving_command(file: Path) -> str:
    """Returns a command that serves a kiosk's file in the teacher's folder, wherever it is typed."""
    words = [*_program(), "serve", "--kiosk", file.name]
    if file.parent != usual_folder():
        words += ["--data", str(file.parent)]
    if sys.platform == "win32":
        return " ".join(word if re.fullmatch(r"[\w.:\\-]+", word) else f'"{word}"' for word in words)
    return shlex.join(words)
