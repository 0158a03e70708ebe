"""JupyterLab runs on a teacher's own copy of the kit. It listens on loopback only, as it runs any code."""

import os
from pathlib import Path

import nbformat
from jupyterlab.labapp import LabApp
from nbformat.sign import NotebookNotary

from ikyd.common.settings import Settings
from ikyd.common.translation import _
from ikyd.drawing.output_styles import with_styles
from ikyd.files.workspace import copy_kit
from ikyd.serving import network


def _styled(path: Path) -> bytes:
    """Returns a file of the kit. A notebook gets the styles that its outputs are stored without."""
    if path.suffix != ".ipynb":
        return path.read_bytes()
    notebook = nbformat.read(path, as_version=4)
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if "text/html" in output.get("data", {}):
                output.data["text/html"] = with_styles(output.data["text/html"])
    return f"{nbformat.writes(notebook)}\n".encode()


def copy_for_lab(folder: Path) -> None:
    """Copies the kit into a folder, marks its notebooks as trusted, and says which changes were kept."""
    copied = copy_kit(folder, read=_styled)
    for path in copied.written:
        if path.suffix == ".ipynb":
            # JupyterLab strips the styles from saved outputs that it does not trust.
            NotebookNotary().sign(nbformat.read(path, as_version=4))
    print(_("Your copy of the notebooks, lessons and decks is in {folder}").format(folder=folder))
    for path in copied.kept:
        print(_("Kept your changes to {name}").format(name=path.relative_to(folder)))


def lab(folder: Path, *, port: int | None, open_browser: bool) -> None:
    """Copies the kit into the folder, and runs JupyterLab there until it is closed."""
    options = []
    if port is not None:
        # Taking the port for a moment shows that it is free, and turns port 0 into a real one.
        for listener in network.listening(network.LOOPBACK, port):
            options = [f"--port={listener.getsockname()[1]}", "--ServerApp.port_retries=0"]
            listener.close()
    copy_for_lab(folder)
    os.environ |= Settings(folder).for_kernels()
    LabApp.launch_instance(  # type: ignore[no-untyped-call]
        [
            *options,
            f"--ip={network.LOOPBACK}",
            f"--ServerApp.root_dir={folder}",
            "--LabApp.default_url=/lab/tree/notebooks/index.ipynb",
            f"--ServerApp.open_browser={open_browser}",
            f"--LabApp.open_browser={open_browser}",
            # Containers and kiosks often have no other user.
            "--allow-root",
            # These turn off news, update checks and extension search, which would reach for the internet.
            f"--LabApp.app_settings_dir={Path(__file__).parent / 'lab_settings'}",
            "--LabApp.extension_manager=readonly",
        ]
    )
