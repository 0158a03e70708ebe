"""Where a browser can't save a handed-in file, the student copies it as text.

The text is only capitals and digits between two marks, so an e-mail or a school's system may wrap it, quote
it, or put other words round it.
"""

import binascii
import re
import zlib
from base64 import b32decode, b32encode
from textwrap import wrap

from ikyd.common.errors import IkydError
from ikyd.common.translation import _
from ikyd.files.text import check_size

# These are part of the format, so they are never translated.
BEGINS, ENDS = "IKYD-WORK-BEGINS", "IKYD-WORK-ENDS"
# This matches HTML's tags and entities, and any other character that base 32 doesn't use.
_NOT_OF_THE_CODE = re.compile(r"<[^<>]*>|&#?\w+;|[^A-Z2-7]")


def as_text(content: bytes) -> str:
    """Returns a file compressed and spelled in base 32, in short groups between the two marks."""
    code = b32encode(zlib.compress(content, 9)).decode().rstrip("=")
    return " ".join([BEGINS, *wrap(code, 20), ENDS])


def codes_in(text: str) -> list[str]:
    """Returns what stands after each opening mark. Several students' texts may have been pasted together."""
    return [part.partition(ENDS)[0] for part in text.split(BEGINS)[1:]]


def file_of(code: str, megabytes: int) -> bytes:
    """Returns the file that a code spells. It refuses a spoiled code, and a file of over `megabytes`."""
    code = _NOT_OF_THE_CODE.sub("", code)
    padding = "=" * (-len(code) % 8)
    unpacker = zlib.decompressobj()
    spoiled = IkydError(_("some of the text is missing or changed. Copy all of it again."))
    try:
        content = unpacker.decompress(b32decode(code + padding), megabytes * 10**6 + 1)
    except (binascii.Error, zlib.error):
        raise spoiled from None
    check_size(len(content), megabytes)
    if not unpacker.eof:
        raise spoiled
    return content
