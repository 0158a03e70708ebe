"""A page that is one file holds its parts as text. web/published/inline.js turns that back into bytes.

Two characters carry 13 bits, where base64's carry 12. They are all printable ASCII, so that nothing which
changes a file's encoding or its line ends can harm them, and none of them means anything to HTML.
"""

import numpy as np

_DIGITS = np.array([code for code in range(33, 127) if chr(code) not in '"&<'], np.uint8)
_BITS = 13


def as_text(content: bytes) -> str:
    """Returns 16 characters for every 13 bytes. The last 13 are filled up with zeros."""
    filled = content + bytes(-len(content) % _BITS)
    bits = np.unpackbits(np.frombuffer(filled, np.uint8)).reshape(-1, _BITS)
    numbers = bits @ (1 << np.arange(_BITS, dtype=np.uint16)[::-1])
    return bytes(_DIGITS[np.column_stack(np.divmod(numbers, len(_DIGITS)))]).decode()
