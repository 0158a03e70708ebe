"""A project keeps its arguments as plain data, just as they were typed."""

from msgspec import Struct


class KeptArgument(Struct, kw_only=True):
    text: str = ""
    # A letter's English stays here while the text lacks that letter, since it may come back.
    key: dict[str, str] = {}
    existential_import: bool = False
    # How students work on it, and what they are then asked. Either may be "".
    working: str = "premises"
    question: str = "valid"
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
