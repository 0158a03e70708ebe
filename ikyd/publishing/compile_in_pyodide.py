"""Run in Pyodide: compiles a page's Python, and those parts of the standard library that it imports."""

import io
import json
import marshal
import sys
import zipfile
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path

ROOT = Path("/ikyd")
# Those that are imported only later.
LATER = ("encodings.utf_8_sig", "encodings.cp437")


def bytecode(source: bytes, name: str) -> bytes:
    """With no source beside it, its header's date and size are never read."""
    return (
        MAGIC_NUMBER + bytes(12) + marshal.dumps(compile(source, name, "exec", dont_inherit=True, optimize=2))
    )


sys.dont_write_bytecode = True
sys.path.insert(0, str(ROOT / "app"))
for module in ("ikyd.screens.published", "ikyd.screens.presenter", *LATER):
    import_module(module)
used = {getattr(module, "__file__", None) for module in [*sys.modules.values()]}

files = {}
for path in sorted(ROOT.rglob("*")):
    name = path.relative_to(ROOT).as_posix()
    if path.suffix == ".py" and (str(path) in used or name.startswith(("templates/", "app/ikyd/"))):
        files[f"{name}c"] = bytecode(path.read_bytes(), name)
    elif path.is_file():
        files[name] = path.read_bytes()

library = next(one for one in sys.path if one.endswith(".zip"))
# Stored and not deflated, as the whole is compressed later, and more tightly.
with zipfile.ZipFile(library) as old, zipfile.ZipFile(made := io.BytesIO(), "w") as new:
    for name in old.namelist():
        is_used = f"{library}/{name}" in used
        new.writestr(
            zipfile.ZipInfo(name + "c" * is_used),
            bytecode(old.read(name), name) if is_used else old.read(name),
        )
files["python_stdlib.zip"] = made.getvalue()

sizes = json.dumps([[name, len(content)] for name, content in files.items()])
Path("/compiled").write_bytes(b"".join([sizes.encode(), b"\n", *files.values()]))
