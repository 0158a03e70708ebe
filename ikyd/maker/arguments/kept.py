"""A project keeps its arguments as plain data, just as they were typed."""

from typing import Literal

from msgspec import Struct

ClauseRelation = Literal["same", "opposites", "different"]


class ClausePair(Struct, frozen=True):
    """This says how two clauses are related, each in the English that the key has for it."""

    one: str
    other: str
    relation: ClauseRelation


class KeptArgument(Struct, kw_only=True):
    text: str = ""
    # A letter's English stays here while the text lacks that letter, since it may come back.
    key: dict[str, str] = {}
    existential_import: bool = False
    # What the teacher has said of clauses that might have been one statement.
    pairs: list[ClausePair] = []
    # How students work on it, and what they are then asked. Either may be "".
    working: str = "premises"
    question: str = "valid"
    # Until the teacher chooses the working, it follows whether the lesson has versions.
    has_a_chosen_working: bool = False
    # Which of the lesson's arguments it is, once the lesson has it.
    place: int | None = None
    # Whether its steps were written by hand, and so can't be drafted again.
    has_own_steps: bool = False


class KeptArguments(Struct, kw_only=True):
    listed: list[KeptArgument] = []
    # The place of the one that is being edited.
    open: int = 0
    # Whether each student gets a version of their own. Once there is a lesson, it has the last word.
    versions: bool = False
