"""Remakes the notebooks' saved outputs, which nbval compares: python -m tests.remake_notebooks [NAME…]

A notebook that has a solution is first copied from that, without its answers.
"""

import os
import sys
import tempfile
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbgrader.preprocessors import ClearSolutions, ComputeChecksums, LockCells

from ikyd.common.settings import DATA

ROOT = Path(__file__).parents[1]
# Not nbgrader's usual stub, which raises: "Run All" should reach the end of an unfinished notebook.
STUB = {"python": "# Your answer goes here.\npass"}


def student_copy(solution):
    notebook = nbformat.read(solution, 4)
    for step in (LockCells(), ClearSolutions(code_stub=STUB), ComputeChecksums()):
        notebook, _resources = step.preprocess(notebook, {})
    return notebook


def remake(path):
    solution = ROOT / "solutions" / path.name
    notebook = student_copy(solution) if solution.exists() else nbformat.read(path, 4)
    metadata = nbformat.from_dict(notebook.metadata)
    with tempfile.TemporaryDirectory() as folder:
        client = NotebookClient(
            notebook, record_timing=False, store_widget_state=False, coalesce_streams=True
        )
        client.execute(cwd=folder, env=os.environ | {DATA: folder})
    notebook.metadata = metadata
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = [one for one in cell.outputs if one.get("text", "not a stream").strip()]
            for output in cell.outputs:  # With no kernel, a widget would show as an error.
                output.get("data", {}).pop("application/vnd.jupyter.widget-view+json", None)
    nbformat.write(notebook, path)


if __name__ == "__main__":
    for path in sorted((ROOT / "notebooks").glob("*.ipynb")):
        if path.stem in (sys.argv[1:] or [path.stem]):
            remake(path)
