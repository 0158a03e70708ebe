"""Runs the classroom under Voila, and JupyterLab on a teacher's own copy of the kit."""

import sys

# jsonschema does without this, which takes seconds to import and checks a format that Jupyter never uses.
sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
