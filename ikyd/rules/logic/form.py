"""This module defines how a lesson file writes an argument."""

from ikyd.common.form import Form


class WordedSentence(Form):
    """This is a premise or a conclusion, with its author's own English."""

    rule: str
    text: str = ""


WrittenSentence = str | WordedSentence


def worded_sentence(written: WrittenSentence) -> WordedSentence:
    """Returns a sentence in its long form. A bare one has no English of its own."""
    return WordedSentence(written) if isinstance(written, str) else written


def written_sentence(rule: str, text: str) -> WrittenSentence:
    """Returns a sentence in its shortest form."""
    return WordedSentence(rule, text) if text else rule


class ArgumentForm(Form):
    """An argument's sentences are all formulas of letters, or else all say all, some or none."""

    premises: list[WrittenSentence] = []
    conclusion: WrittenSentence = ""
    # The English for each letter.
    key: dict[str, str] = {}
    # Formulas that are only shown, each in a column of its own.
    formulas: list[str] = []
    # Whether a table has a column for each part of a formula too.
    parts: bool = False
    # Whether every term is taken to have members.
    existential_import: bool = False

    @property
    def bare_premises(self) -> list[str]:
        """Returns the premises without any English that their author gave them."""
        return [worded_sentence(premise).rule for premise in self.premises]

    @property
    def bare_conclusion(self) -> str:
        return worded_sentence(self.conclusion).rule
