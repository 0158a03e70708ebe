"""A page needs Pyodide and some compiled packages. Each is pinned by its hash, fetched once, and cached."""

import json
import logging
import shutil
import ssl
import subprocess
import sys
import tempfile
from functools import partial
from http.client import HTTPException
from pathlib import Path
from urllib.request import urlopen

import platformdirs
import pooch
import truststore

from ikyd.common.errors import IkydError
from ikyd.common.translation import _

# The version of Pyodide, and that of the Python in it.
VERSION = "314.0.8"
PYTHON = "3.14"
_PLATFORM = "pyemscripten_2026_0_wasm32"
ADDRESS = f"https://cdn.jsdelivr.net/npm/pyodide@{VERSION}/"
# Pyodide's makers keep the packages that its lock file lists at this address.
PACKAGES = f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full/"
# The SHA-256 of each of Pyodide's own files.
PYODIDE = {
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "pyodide-lock.json": "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
}
# The version and the SHA-256 of each package's wheel.
WHEELS = {
    "msgspec": ("0.23.0", "1836f50ad87e7c56600b648a1b75c3bbcce62835cb1f489435fc5fee8d068831"),
    "numpy": ("2.6.0rc1", "e716de8a724cf127b8a0accf200d13cc1f985021dfa99894085ea60c16755da8"),
}
pooch.get_logger().setLevel(logging.WARNING)


class _Unreachable(IkydError):
    """A file could not be fetched."""


def cache_folder() -> Path:
    return platformdirs.user_cache_path("ikyd", appauthor=False) / f"pyodide-{VERSION}"


def wheel_name(package: str) -> str:
    tag = "cp" + PYTHON.replace(".", "")
    return f"{package}-{WHEELS[package][0]}-{tag}-{tag}-{_PLATFORM}.whl"


def _by_https(address: str, target: str, _pooch: object) -> None:
    """Downloads a file, and trusts what this computer trusts, as pip does.

    A school's proxy often has its own certificate.
    """
    context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    with urlopen(address, timeout=30, context=context) as reply, Path(target).open("wb") as file:
        shutil.copyfileobj(reply, file)


def _by_pip(package: str, _address: str, target: str, _pooch: object) -> None:
    """Downloads a wheel with pip, which knows the index and the proxy that this computer uses."""
    wanted = ["--only-binary", ":all:", "--platform", _PLATFORM, "--python-version", PYTHON]
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "pip", "download", "--no-deps", "--retries", "1", "--dest", folder]
        subprocess.run(
            [*command, *wanted, f"{package}=={WHEELS[package][0]}"], capture_output=True, check=True
        )
        shutil.copyfile(Path(folder, wheel_name(package)), target)


class Runtime:
    """A runtime finds the files of Pyodide and of the wheels, and fetches any that it lacks.

    If a `folder` is given, it has Pyodide's own files, and may have the wheels too.
    """

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder
        self.cache = cache_folder()

    def pyodide(self, name: str) -> Path:
        """Returns the path of one of Pyodide's own files."""
        if self._folder:
            return self._given(self._folder / name, PYODIDE[name])
        return self._fetched(name, PYODIDE[name], _by_https)

    def wheel(self, package: str) -> Path:
        name = wheel_name(package)
        _version, digest = WHEELS[package]
        if self._folder and (self._folder / name).exists():
            return self._given(self._folder / name, digest)
        return self._fetched(name, digest, partial(_by_pip, package))

    def numpy(self) -> Path:
        """Returns the build that ikyd is tested with, or else the stable one that Pyodide lists.

        The first is a release candidate, and NumPy deletes those in time.
        """
        stable = json.loads(self.pyodide("pyodide-lock.json").read_bytes())["packages"]["numpy"]
        name, digest = stable["file_name"], stable["sha256"]
        for folder in (self._folder, self.cache):
            if folder and (folder / name).exists():
                return self._given(folder / name, digest)
        try:
            return self.wheel("numpy")
        except _Unreachable:
            return self._fetched(name, digest, _by_https, PACKAGES)

    def _given(self, path: Path, digest: str) -> Path:
        """Returns the path of a file that is already on this computer, once its hash has been checked."""
        if not (path.is_file() and pooch.file_hash(str(path)) == digest):
            cause = _("{path} is missing, or is not the one that ikyd needs, with Pyodide {version}.")
            raise IkydError(cause.format(path=path, version=VERSION))
        return path

    def _fetched(self, name: str, digest: str, downloader: object, source: str = "") -> Path:
        """Returns the path of a file in the cache, and downloads it first if it is not there."""
        server = source or ADDRESS
        address = server + name
        try:
            return Path(pooch.retrieve(address, digest, name, self.cache, downloader=downloader))
        except ValueError:
            cause = _("{name} came damaged, or was changed on its way. Try again.")
            raise IkydError(cause.format(name=name)) from None
        except (OSError, HTTPException, subprocess.CalledProcessError) as error:
            cause = _(
                "Publishing needs the internet the first time, to fetch {name} into {cache}. Connect, and "
                "try again. Or copy that folder from a computer that has published. Or give --runtime a "
                "folder with the files of the npm package pyodide@{version}, and these: {wheels}."
            )
            wheels = ", ".join(map(wheel_name, WHEELS))
            message = cause.format(name=name, cache=self.cache, version=VERSION, wheels=wheels)
            if isinstance(getattr(error, "reason", None), ssl.SSLCertVerificationError):
                distrust = _("This computer does not trust the network’s certificate. Ask your IT staff.")
                message = f"{distrust} {message}"
            raise _Unreachable(message) from None
