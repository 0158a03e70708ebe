"""Settings are what a process is told by whoever started it. Entry points read them and pass them down."""

import json
import os
import re
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ikyd.common.errors import IkydError
from ikyd.common.translation import _

# This variable names the data folder. It is documented, for JupyterHub.
DATA = "IKYD_DATA"
# Through this one, `ikyd serve` tells its kernels the other settings.
SERVER = "IKYD_SERVER"
# This one is set in the kernel that runs a notebook for a booklet.
BOOKLET = "IKYD_BOOKLET"
# This one names a folder with Pyodide in it, for publishing with no internet.
RUNTIME = "IKYD_RUNTIME"
STORE_NAME = "classes.sqlite"


def usual_folder() -> Path:
    """Returns the folder in which this system keeps the user's data for ikyd."""
    import platformdirs  # A published page has no use for it.

    return platformdirs.user_data_path("ikyd", appauthor=False)


class Notebook(NamedTuple):
    """This is the notebook that a kernel runs."""

    # Where it was when its kernel started.
    path: Path
    # The id of the cell that is running, if the front end tells it.
    cell: str = ""
    # Who has signed in, under JupyterHub.
    hub_user: str = ""


def _running_notebook(hub_user: str) -> Notebook | None:
    """Returns the notebook that this process is the kernel of, if its file's folder can be found here."""
    # IPython is not imported here: if this is a kernel, it already has been.
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    vs_code_path = shell.user_ns.get("__vsc_ipynb_file__") if shell else None
    path = Path(vs_code_path or os.environ.get("JPY_SESSION_NAME", ""))
    # VS Code gives the path on its own computer, which may not be the kernel's.
    if not (path.is_absolute() and path.suffix == ".ipynb" and path.parent.is_dir()):
        return None
    metadata = getattr(shell, "parent_header", {}).get("metadata", {})
    cell = str(metadata.get("cellId", ""))
    # VS Code sends an address there, which is not the id in the file.
    return Notebook(path, cell if re.fullmatch(r"[\w-]+", cell) else "", hub_user)


@dataclass(frozen=True)
class Settings:
    # The teacher's own folder.
    data: Path
    # Whether this runs under `ikyd serve`.
    is_served: bool = False
    # Whether `ikyd serve` was given --lan.
    is_class: bool = False
    # Under `ikyd serve --kiosk`, the file in which the server has left the whole kiosk, as JSON.
    kiosk: str = ""
    # Whose page this is, under Voila on JupyterHub.
    hub_user: str = ""
    # Whether this runs under any Voila, where a notebook's visitors are many people.
    is_app: bool = False
    # The notebook that this kernel runs, in JupyterLab or VS Code.
    notebook: Notebook | None = None
    # Whether this runs on JupyterHub, where the data folder may be the whole school's.
    is_on_hub: bool = False
    # Whether this kernel runs a notebook once for others to read, and so must show nobody's work or name.
    is_for_booklet: bool = False

    @classmethod
    def from_environment(cls) -> "Settings":
        data = Path(os.environ.get(DATA) or usual_folder())
        if os.environ.get(BOOKLET):
            return cls(data, is_for_booklet=True)
        if server_json := os.environ.get(SERVER):
            return cls(data, is_served=True, is_app=True, **json.loads(server_json))
        user = os.environ.get("JUPYTERHUB_USER", "")
        if "VOILA_KERNEL_ID" in os.environ:
            return cls(data, hub_user=user, is_app=True, is_on_hub=bool(user))
        return cls(data, notebook=_running_notebook(user), is_on_hub=bool(user))

    @property
    def own_folder(self) -> Path:
        """Returns where to keep what is this teacher's alone, such as the maker's drafts."""
        return usual_folder() if self.is_on_hub else self.data

    @property
    def runtime(self) -> Path | None:
        """Returns the folder with Pyodide in it, if the environment names one."""
        folder = os.environ.get(RUNTIME)
        return Path(folder).expanduser() if folder else None

    def for_kernels(self) -> dict[str, str]:
        """Returns the environment variables from which a kernel reads these settings back."""
        server_json = json.dumps({"is_class": self.is_class, "kiosk": self.kiosk}) if self.is_served else ""
        return {DATA: str(self.data), SERVER: server_json, BOOKLET: "1" if self.is_for_booklet else ""}

    def check_may_read_results(self) -> None:
        if self.is_for_booklet:
            raise IkydError(_("A notebook that is being published may not read your students’ results."))

    @property
    def store(self) -> Path | None:
        """Returns the file in which an app keeps work, or None if it keeps none.

        On a hub the data folder is the school's, so each user has a store in their own folder.
        """
        if self.is_served and not self.kiosk:
            return self.data / STORE_NAME
        return usual_folder() / STORE_NAME if self.hub_user else None
