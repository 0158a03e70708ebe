"""This module defines how a lesson file writes an argument."""

from ikyd.common.form import Form


class ArgumentForm(Form):
    """An argument's sentences are all formulas of letters, or else all say all, some or none."""

    premises: list[str] = []
    conclusion: str = ""
    # The English for each letter.
    key: dict[str, str] = {}
    # Formulas that are only shown, each in a column of its own.
    formulas: list[str] = []
    # Whether a table has a column for each part of a formula too.
    parts: bool = False
    # Whether every term is taken to have members.
    existential_import: bool = False
