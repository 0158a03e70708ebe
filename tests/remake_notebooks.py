"""Remakes the notebooks' saved outputs, which nbval compares: python -m tests.remake_notebooks [NAME…]

A notebook that has a solution is first copied from that, without its answers. The outputs are saved without
their styles, so a change to a style sheet alone needs no remaking.
"""

import os
import re
import sys
import tempfile
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbgrader.preprocessors import ClearSolutions, ComputeChecksums, LockCells
from nbval.plugin import get_sanitize_patterns

from ikyd.common.settings import DATA

ROOT = Path(__file__).parents[1]
# Not nbgrader's usual stub, which raises: "Run All" should reach the end of an unfinished notebook.
STUB = {"python": "# Your answer goes here.\npass"}
# A game with no seed is dealt afresh each time, which would rewrite its output at every remaking.
ONE_DEAL = (
    "from unittest import mock; mock.patch('ikyd.common.chance.secrets', token_hex=lambda: 'saved').start()"
)


def without_styles(html):
    for pattern, replacement in get_sanitize_patterns((ROOT / "tests/nbval.cfg").read_text("utf-8")):
        html = re.sub(pattern, replacement, html)
    return html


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
            notebook,
            record_timing=False,
            store_widget_state=False,
            coalesce_streams=True,
            extra_arguments=[f"--IPKernelApp.exec_lines={ONE_DEAL}"],
        )
        client.execute(cwd=folder, env=os.environ | {DATA: folder})
    notebook.metadata = metadata
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = [one for one in cell.outputs if one.get("text", "not a stream").strip()]
            for output in cell.outputs:
                data = output.get("data", {})
                # With no kernel, a widget would show as an error.
                data.pop("application/vnd.jupyter.widget-view+json", None)
                if "text/html" in data:
                    data["text/html"] = without_styles(data["text/html"])
    nbformat.write(notebook, path)


if __name__ == "__main__":
    for path in sorted((ROOT / "notebooks").glob("*.ipynb")):
        if path.stem in (sys.argv[1:] or [path.stem]):
            remake(path)
