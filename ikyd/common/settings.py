"""What a process is told by whoever started it. Entry points read it once, and pass it down."""

import json
import os
import re
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

# The first is documented, for JupyterHub. The second is how `ikyd serve` tells its kernels the rest.
DATA, SERVER = "IKYD_DATA", "IKYD_SERVER"
# A folder with Pyodide in it, for publishing with no internet.
RUNTIME = "IKYD_RUNTIME"
STORE_NAME = "classes.sqlite"


def usual_folder() -> Path:
    import platformdirs  # A published page has no use for it.

    return platformdirs.user_data_path("ikyd", appauthor=False)


class Notebook(NamedTuple):
    # Where it was when its kernel started.
    path: Path
    # The id of the cell that is running, if the front end tells it.
    cell: str = ""


def _running_notebook() -> Notebook | None:
    # IPython is not imported here: if this is a kernel, it already has been.
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    in_vs_code = shell.user_ns.get("__vsc_ipynb_file__") if shell else None
    path = Path(in_vs_code or os.environ.get("JPY_SESSION_NAME", ""))
    # VS Code gives the path on its own computer, which may not be the kernel's.
    if not (path.is_absolute() and path.suffix == ".ipynb" and path.parent.is_dir()):
        return None
    cell = str(getattr(shell, "parent_header", {}).get("metadata", {}).get("cellId", ""))
    # VS Code sends an address there, which is not the id in the file.
    return Notebook(path, cell if re.fullmatch(r"[\w-]+", cell) else "")


@dataclass(frozen=True)
class Settings:
    # The teacher's own folder.
    data: Path
    # Under `ikyd serve`: with --lan it is a class, and with --kiosk this is the activity.
    is_served: bool = False
    is_class: bool = False
    kiosk: str = ""
    # Whose page this is, under Voila on JupyterHub.
    hub_user: str = ""
    # Under any Voila, where a notebook's visitors are many people.
    is_app: bool = False
    # The notebook that this kernel runs, in JupyterLab or VS Code.
    notebook: Notebook | None = None
    # Under Voila or JupyterLab on JupyterHub, where the data folder may be the whole school's.
    is_on_hub: bool = False

    @classmethod
    def from_environment(cls) -> "Settings":
        data = Path(os.environ.get(DATA) or usual_folder())
        if told := os.environ.get(SERVER):
            return cls(data, is_served=True, is_app=True, **json.loads(told))
        user = os.environ.get("JUPYTERHUB_USER", "")
        if "VOILA_KERNEL_ID" in os.environ:
            return cls(data, hub_user=user, is_app=True, is_on_hub=bool(user))
        return cls(data, notebook=_running_notebook(), is_on_hub=bool(user))

    @property
    def own_folder(self) -> Path:
        """Returns where to keep what is this teacher's alone, such as the maker's drafts."""
        return usual_folder() if self.is_on_hub else self.data

    @property
    def runtime(self) -> Path | None:
        return Path(folder).expanduser() if (folder := os.environ.get(RUNTIME)) else None

    def for_kernels(self) -> dict[str, str]:
        """The variables from which a kernel reads these settings back."""
        told = json.dumps({"is_class": self.is_class, "kiosk": self.kiosk}) if self.is_served else ""
        return {DATA: str(self.data), SERVER: told}

    @property
    def store(self) -> Path | None:
        """Where an app keeps work. On a hub the data folder is the school's, so each has their own."""
        if self.is_served and not self.kiosk:
            return self.data / STORE_NAME
        return usual_folder() / STORE_NAME if self.hub_user else None
