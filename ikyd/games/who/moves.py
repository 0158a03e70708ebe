"""The player either asks a question or names a card."""

from ikyd.common.form import Record


class Ask(Record):
    rule: str


class Name(Record):
    """A wrong name is a question like any other, and removes only that card."""

    card: str


Move = Ask | Name
