"""This module runs a notebook once, in its own folder and with this Python. It saves nothing."""

import logging
import os
import subprocess
from pathlib import Path

from jupyter_client.kernelspec import NATIVE_KERNEL_NAME, KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode

from ikyd.common.errors import IkydError
from ikyd.common.settings import Settings
from ikyd.common.translation import _
from ikyd.publishing.notebooks.reading import LAB_ONLY, place_of_cell, tags_of

MOST_SECONDS = 300
# Whatever goes wrong is told in our own words.
_QUIET = logging.Logger(__name__, logging.CRITICAL + 1)


def raised(name: str, value: str) -> IkydError:
    """Returns the refusal for a cell that raised an error of this name."""
    if name == "StdinNotImplementedError":
        return IkydError(_("it asks for input, and nobody is there to type. Change it, or tag it lab-only."))
    cause = _("it stopped with {name}: {value}\nMend it, or tag it raises-exception or lab-only.")
    return IkydError(cause.format(name=name, value=value))


def run(notebook: NotebookNode, folder: Path, data: Path) -> None:
    """Gives a notebook new outputs, and the state of its widgets. It refuses one that can't run through."""
    language = notebook.metadata.get("kernelspec", {}).get("language") or "python"
    if language.lower() != "python":
        raise IkydError(
            _("it is written in {language}, and ikyd runs only Python.").format(language=language)
        )
    notebook.metadata.pop("widgets", None)
    for cell in notebook.cells:
        if LAB_ONLY in tags_of(cell):
            cell.source = ""
    if not any(cell.cell_type == "code" and cell.source.strip() for cell in notebook.cells):
        return
    begun: list[str] = []
    # With no folders to look in, Jupyter has only the kernel of the Python that is running.
    kernels = KernelSpecManager(kernel_dirs=[])
    client = NotebookClient(
        notebook,
        AsyncKernelManager(kernel_name=NATIVE_KERNEL_NAME, kernel_spec_manager=kernels, log=_QUIET),
        timeout=MOST_SECONDS,
        shutdown_kernel="immediate",
        log=_QUIET,
        on_cell_start=lambda cell, cell_index: begun.append(place_of_cell(cell, cell_index)),
    )
    environment = os.environ | Settings(data.absolute(), is_for_booklet=True).for_kernels()
    # With any other backend, figures would open in windows, or be lost.
    environment.pop("MPLBACKEND", None)
    try:
        client.execute(
            cwd=str(folder),
            env=environment,
            cleanup_kc=True,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
    except CellExecutionError as error:
        why = str(raised(error.ename, error.evalue))
    except CellTimeoutError:
        why = _("it had not ended after {n} seconds. Change it, or tag it lab-only.").format(n=MOST_SECONDS)
    except DeadKernelError:
        why = _("Python itself stopped there. It may have run out of memory.")
    else:
        return
    raise IkydError(f"{begun[-1]}: {why}")
