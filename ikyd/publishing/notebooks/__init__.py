"""This package runs a notebook once, and makes a booklet of its prose, its outputs and its widgets."""

import sys

# This keeps jsonschema from importing a module that takes seconds, and checks a format Jupyter never uses.
sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
