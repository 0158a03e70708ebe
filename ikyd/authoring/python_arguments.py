"""This module checks what Python code gives for a truth table or an argument, and builds that."""

from collections.abc import Iterable, Mapping, Set
from itertools import islice

from ikyd.common.errors import IkydError, hint, within
from ikyd.common.translation import _, quoted
from ikyd.files.schema import converted
from ikyd.inference.deduction.logic.argument import Argument
from ikyd.inference.deduction.logic.opening import argument_of
from ikyd.inference.deduction.logic.term_argument import TermArgument
from ikyd.inference.deduction.logic.truth_table import MOST_PREMISES, TruthTable
from ikyd.rules.logic.form import ArgumentForm, WordedSentence, WrittenSentence, written_sentence
from ikyd.rules.logic.propositions import Proposition


def given_table(formulas: tuple[object, ...], key: object, parts: object) -> TruthTable:
    """Returns the table for the arguments of `ikyd.truth_table`."""
    example = 'ikyd.truth_table("p → q", "¬q → ¬p")'
    if not formulas:
        raise IkydError(_("Give one formula or more, as in {example}.").format(example=example))
    if any(isinstance(one, list | tuple | Set) for one in formulas):
        cause = _("Give each formula by itself, as in {example}. For a list, write: {starred}")
        raise IkydError(cause.format(example=example, starred="ikyd.truth_table(*formulas)"))
    texts = [_text("formulas", one) for one in formulas]
    table = TruthTable.of(ArgumentForm(formulas=texts, key=_key(key), parts=_flag("parts", parts)))
    _check_key_is_used(table)
    return table


def given_argument(
    premises: object,
    conclusion: object,
    key: object,
    parts: object,
    existential_import: object,
    formulas: object = (),
) -> Argument:
    """Returns the argument for the arguments of `ikyd.argument`."""
    if isinstance(premises, str | bytes | Mapping | Set) or not isinstance(premises, Iterable):
        cause = _("premises: give a list, even of one or none, such as {example}, and not {value}.")
        raise IkydError(cause.format(example='["p → q", "p"]', value=quoted(repr(premises))))
    listed = [*islice(premises, MOST_PREMISES + 1)]
    if len(listed) > MOST_PREMISES:
        raise IkydError(_("An argument can have up to {most} premises.").format(most=MOST_PREMISES))
    if isinstance(formulas, str) or not isinstance(formulas, Iterable):
        formulas = [formulas]
    form = ArgumentForm(
        premises=[_sentence("premises", one) for one in listed],
        conclusion=_sentence("conclusion", conclusion),
        formulas=[_text("formulas", one) for one in formulas],
        key=_key(key),
        parts=_flag("parts", parts),
        existential_import=_flag("existential_import", existential_import),
    )
    argument = argument_of(form)
    if isinstance(argument, TruthTable):
        _check_key_is_used(argument)
    elif isinstance(argument, TermArgument):
        argument.check_whole()
    return argument


def _sentence(name: str, given: object) -> WrittenSentence:
    if not isinstance(given, Mapping):
        return _text(name, given)
    with within(name):
        worded = converted(dict(given), WordedSentence)
    return written_sentence(_text(name, worded.rule), worded.text)


def _text(name: str, given: object) -> str:
    if not isinstance(given, str | Proposition) or not str(given).strip():
        cause = _("{argument}: write a sentence as text, such as {example}, and not as {value}.")
        raise IkydError(cause.format(argument=name, example='"p → q"', value=quoted(repr(given))))
    return str(given)


def _flag(name: str, given: object) -> bool:
    if not isinstance(given, bool):
        cause = _("{argument}: give True or False, not {value}.")
        raise IkydError(cause.format(argument=name, value=quoted(repr(given))))
    return given


def _key(given: object) -> dict[str, str]:
    if given is None:
        return {}
    if isinstance(given, Mapping) and all(isinstance(one, str) for pair in given.items() for one in pair):
        return dict(given)
    cause = _("key: give each letter its English as text, as in {example}, and not {value}.")
    raise IkydError(cause.format(example='{"p": "It rains"}', value=quoted(repr(given))))


def _check_key_is_used(table: TruthTable) -> None:
    """Refuses a letter that no formula has. A lesson's key may have one, as its later steps may need it."""
    for letter in table.key:
        if letter not in table.letters:
            cause = _("key: no formula has the letter {letter}.").format(letter=quoted(letter))
            raise IkydError(f"{cause} {hint(letter, table.letters)}".strip())
