"""The tests of one process share the work of reading what is built in, which they would each do alike.

A teacher's own files, which are what the tests of reading write, are read afresh every time. A lesson that
has been proved on a built-in deck is not proved again, if it says exactly the same.
"""

import pickle
from dataclasses import replace
from functools import partial

import nbval.kernel

from ikyd.files import decks, schema
from ikyd.files.paths import BUILT_IN
from ikyd.rules import binding
from ikyd.serving.kernels import OurPython
from ikyd.teaching import library
from ikyd.teaching.lessons import loading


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


def _parsed_once(built_in_text, parse):
    """Wraps `parse`, for the built-in rules. A tree is used again only if the same words are columns."""
    known = {}

    def parse_once(text, is_column, **options):
        key = (text, *options.items())
        if key in known:
            answers, tree = known[key]
            if all(is_column(word) == answer for word, answer in answers.items()):
                return tree
        answers = {}
        tree = parse(text, lambda word: answers.setdefault(word, is_column(word)), **options)
        if text in built_in_text:
            known[key] = answers, tree
        return tree

    return parse_once


def _proved_once(shared_decks, prove):
    """Wraps `prove`, for a lesson on one of the shared decks, and for a built-in one that needs no deck."""
    known = {}
    built_in = {path.stem for path in BUILT_IN.glob("lessons/*.toml")}

    def prove_once(name, form, deck):
        is_shared = name in built_in if deck is None else any(deck is one for one in shared_decks.values())
        if not is_shared:
            return prove(name, form, deck)
        key = (name, repr(form), id(deck))
        if key not in known:
            known[key] = prove(name, form, deck)
        # Each test gets a copy, since a lesson remembers its judgments, and a test may patch the judge.
        return replace(known[key])

    return prove_once


class _NotebookPython(OurPython):
    """nbval's kernels start as a served page's do, which is sooner."""

    def get_kernel_spec(self, kernel_name):
        return super().get_kernel_spec("python3")


def share_what_is_built_in():
    texts = {
        path.read_text("utf-8") for kind in ("decks", "lessons") for path in BUILT_IN.glob(f"{kind}/*.toml")
    }
    schema.toml_data = decks.toml_data = _once_for(texts, schema.toml_data)
    decks.read_bytes = _once_for(
        {path.read_bytes() for path in BUILT_IN.glob("decks/*.csv")}, decks.read_bytes
    )

    binding.parse = _parsed_once("\n".join(texts), binding.parse)

    # Every library and lesson gets the same built-in deck, as every seat of a server does.
    shared_decks = {}

    def read_deck(path, options=None):
        if options or path.parent != BUILT_IN / "decks":
            return decks.read_deck(path, options)
        if path not in shared_decks:
            shared_decks[path] = decks.read_deck(path)
        return shared_decks[path]

    library.read_deck = read_deck
    loading.read_lesson = partial(loading.read_lesson, read=read_deck)
    loading._proved = _proved_once(shared_decks, loading._proved)
    nbval.kernel.NbvalKernelspecManager = _NotebookPython
