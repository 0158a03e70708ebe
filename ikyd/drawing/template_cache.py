"""Compiled templates are kept beside Python's own compiled files, so that a new kernel draws sooner."""

import sys
from contextlib import suppress
from functools import cached_property
from hashlib import sha256
from pathlib import Path

import jinja2
from jinja2.bccache import Bucket, FileSystemBytecodeCache


class TemplateCache(FileSystemBytecodeCache):
    """This keeps templates in a folder's __pycache__. It does without, if that can't be read or written."""

    def __init__(self, folder: Path) -> None:
        super().__init__(str(folder / "__pycache__"), f"template-%s.{sys.implementation.cache_tag}")
        self._folder = folder

    @cached_property
    def _compiler(self) -> str:
        """Returns a digest of what compiles a template: Jinja, and the folder's settings and filters."""
        code = b"".join(path.read_bytes() for path in sorted(self._folder.glob("*.py")))
        return jinja2.__version__ + sha256(code).hexdigest()

    def get_source_checksum(self, source: str) -> str:
        return super().get_source_checksum(self._compiler + source)

    def load_bytecode(self, bucket: Bucket) -> None:
        try:
            super().load_bytecode(bucket)
        except Exception:  # A damaged file can raise nearly anything as it is unpickled.
            bucket.reset()

    def dump_bytecode(self, bucket: Bucket) -> None:
        if not sys.dont_write_bytecode:
            with suppress(OSError):
                Path(self.directory).mkdir(exist_ok=True)
                super().dump_bytecode(bucket)
