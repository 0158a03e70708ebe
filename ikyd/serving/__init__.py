"""This package serves the classroom, and runs JupyterLab on a teacher's own copy of the kit."""

import sys

# This keeps jsonschema from importing a module that takes seconds, and checks a format Jupyter never uses.
sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
