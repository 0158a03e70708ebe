"""This module clears the process's memory of whatever a visitor typed or chose."""

import gc
import sys

# Only an author's TeX is ever typeset, and typesetting it again would be slow.
_AUTHORS_OWN = "ikyd.common.tex."


def forget_the_visit() -> None:
    """Empties each of our modules' bounded caches, and frees whatever only they or a cycle still held.

    A cache that takes a user's input always has a bound, so none needs to be listed here. The caches of a
    deck or a lesson go with it, since each visit builds its own.
    """
    for name, module in [*sys.modules.items()]:
        if name.startswith("ikyd.") and not name.startswith(_AUTHORS_OWN):
            for member in [*vars(module).values()]:
                is_a_cache = hasattr(type(member), "cache_info") and member.__module__ == name
                if is_a_cache and member.cache_info().maxsize:
                    member.cache_clear()
    gc.collect()
