"""This module builds the argument that a form describes. It alone tells which kind that is."""

from msgspec import structs

from ikyd.common.errors import IkydError
from ikyd.common.translation import _, quoted
from ikyd.inference.deduction.logic.argument import Argument
from ikyd.inference.deduction.logic.term_argument import TermArgument
from ikyd.inference.deduction.logic.truth_table import TruthTable
from ikyd.rules.human_language import language
from ikyd.rules.logic.form import ArgumentForm, worded_sentence, written_sentence
from ikyd.rules.logic.reading import read_proposition


def argument_of(form: ArgumentForm) -> Argument:
    """Returns a truth table or an argument of all, some and none. An error is that of the kind meant."""
    if form.conclusion and not _is_a_formula(form.bare_conclusion):
        rule = language().without_therefore(form.bare_conclusion)
        form = structs.replace(form, conclusion=written_sentence(rule, worded_sentence(form.conclusion).text))
    texts = [*form.bare_premises, form.bare_conclusion] if form.conclusion else form.bare_premises
    # No sentence of all, some and none is also a formula, so a letter may be called "some" or "no".
    formulas = [*filter(_is_a_formula, texts), *form.formulas]
    worded = language().evident_categorical([text for text in texts if text not in formulas])
    if worded is None:
        return TruthTable.of(form)
    if formulas:
        cause = _(
            "{formula} is a formula of letters, but {sentence} is a sentence in words. Write every line as a "
            "formula, such as “p → q”, or every line with all, some or no, such as “all cats are pets”."
        )
        raise IkydError(cause.format(formula=quoted(str(formulas[0])), sentence=quoted(worded)))
    return TermArgument.of(form)


def _is_a_formula(text: str) -> bool:
    try:
        read_proposition(text)
    except IkydError:
        return False
    return True
