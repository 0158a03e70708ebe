"""This module defines what a language finds in an argument that someone has typed or pasted."""

from typing import NamedTuple


class PastedSentence(NamedTuple):
    """This is one sentence of an argument, without its number or its "therefore"."""

    text: str
    # The English that its author gave a formula.
    words: str = ""
    is_conclusion: bool = False


class LetteredSentences(NamedTuple):
    """These are plain sentences put into symbols, with a letter for each different clause."""

    # Each sentence has either a formula or a fault, and "" for the other.
    formulas: list[str]
    faults: list[str]
    key: dict[str, str]
    has_a_lone_clause: bool
