"""The tests of one process share the work of reading what is built in, which they would each do alike.

A teacher's own files, which are what the tests of reading write, are read afresh every time.
"""

import pickle
from functools import cache

from ikyd.files import decks, schema
from ikyd.files.paths import BUILT_IN
from ikyd.teaching import library


def _once_for(files, read):
    """Wraps `read`, whose first argument is a file's content. Each caller gets a copy of its own."""
    known = {}

    def read_once(content, *options):
        if content not in files:
            return read(content, *options)
        key = (content, repr(options))
        if key not in known:
            known[key] = pickle.dumps(read(content, *options))
        return pickle.loads(known[key])

    return read_once


def share_what_is_built_in():
    texts = {
        path.read_text("utf-8") for kind in ("decks", "lessons") for path in BUILT_IN.glob(f"{kind}/*.toml")
    }
    schema.toml_data = decks.toml_data = _once_for(texts, schema.toml_data)
    decks.read_bytes = _once_for(
        {path.read_bytes() for path in BUILT_IN.glob("decks/*.csv")}, decks.read_bytes
    )

    # Every library gives the same built-in deck, as every seat of a server gets the same one.
    built_in_deck = cache(decks.read_deck)
    library.read_deck = lambda path: (
        built_in_deck if path.parent == BUILT_IN / "decks" else decks.read_deck
    )(path)
