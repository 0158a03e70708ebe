"""This script runs in Pyodide. It compiles a page's Python, and the standard modules that a page imports."""

import io
import json
import marshal
import sys
import zipfile
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path

ROOT = Path("/ikyd")
# A page imports these only after it has started.
LATER = ("encodings.utf_8_sig", "encodings.cp437")
# These are for mail, servers, terminals, packaging, debugging and testing, which no page does. They would add
# 0.9 MB.
NEVER = """_pydatetime _pyio _pyrepl bdb cmd compileall cProfile doctest ftplib http imaplib mailbox
    modulefinder multiprocessing optparse pdb pickletools plistlib poplib profile profiling pstats pyclbr
    pydoc smtplib socketserver tabnanny tarfile timeit trace unittest venv wave wsgiref xmlrpc zipapp"""


def bytecode(source: bytes, name: str) -> bytes:
    """Returns a .pyc file. With no source beside it, its header's date and size are never read."""
    code = compile(source, name, "exec", dont_inherit=True, optimize=2)
    return MAGIC_NUMBER + bytes(12) + marshal.dumps(code)


sys.dont_write_bytecode = True
sys.path.insert(0, str(ROOT / "app"))
for module in ("ikyd.screens.published.serving", *LATER):
    import_module(module)
used = {getattr(module, "__file__", None) for module in [*sys.modules.values()]}

files = {}
for path in sorted(ROOT.rglob("*")):
    name = path.relative_to(ROOT).as_posix()
    if path.suffix == ".py" and (str(path) in used or name.startswith(("templates/", "app/ikyd/"))):
        files[f"{name}c"] = bytecode(path.read_bytes(), name)
    elif path.is_file():
        files[name] = path.read_bytes()

library = next(entry for entry in sys.path if entry.endswith(".zip"))
compiled_library = io.BytesIO()
# Its files are stored and not deflated, as the whole is compressed later, and more tightly.
with zipfile.ZipFile(library) as old, zipfile.ZipFile(compiled_library, "w") as new:
    for name in old.namelist():
        if f"{library}/{name}" in used:
            new.writestr(zipfile.ZipInfo(f"{name}c"), bytecode(old.read(name), name))
        elif name.split("/")[0].removesuffix(".py") not in NEVER.split():
            new.writestr(zipfile.ZipInfo(name), old.read(name))
files["python_stdlib.zip"] = compiled_library.getvalue()

# This is a bundle, in the form that `unbundled` in code.py reads.
sizes = json.dumps([[name, len(content)] for name, content in files.items()])
Path("/compiled").write_bytes(b"".join([sizes.encode(), b"\n", *files.values()]))
