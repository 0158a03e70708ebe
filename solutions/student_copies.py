"""Remakes the students' notebooks from the solutions beside this file: python solutions/student_copies.py"""

from pathlib import Path

import nbformat
from nbgrader.preprocessors import ClearSolutions, ComputeChecksums, LockCells

HERE = Path(__file__).parent
# Not nbgrader's usual stub, which raises: "Run All" should reach the end of an unfinished notebook.
STUB = {"python": "# Your answer goes here.\npass"}


def student_copy(solution: Path) -> nbformat.NotebookNode:
    notebook = nbformat.read(solution, 4)
    for step in (LockCells(), ClearSolutions(code_stub=STUB), ComputeChecksums()):
        notebook, _resources = step.preprocess(notebook, {})
    return notebook


if __name__ == "__main__":
    for path in sorted(HERE.glob("*.ipynb")):
        nbformat.write(student_copy(path), HERE.parent / "notebooks" / path.name)
