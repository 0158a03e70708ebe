"""This module loads NumPy, which is heavy for a student's kernel. So import it only where it is used."""

import numpy as np
from numpy.typing import NDArray


def flags(bitset: int, length: int) -> NDArray[np.bool_]:
    """Returns a bitset as an array of `length` booleans."""
    packed = np.frombuffer(bitset.to_bytes((length + 7) // 8, "little"), np.uint8)
    return np.unpackbits(packed, count=length, bitorder="little").view(np.bool_)
