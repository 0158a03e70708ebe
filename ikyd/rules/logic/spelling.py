"""This module reads what a student types with a key's letters, and spells a formula in the usual signs."""

import re
from collections.abc import Sequence

from ikyd.common.errors import IkydError, IllegalMove
from ikyd.common.translation import _, capitalized, or_list, quoted
from ikyd.rules.logic.propositions import Proposition
from ikyd.rules.logic.reading import read_proposition, tokens_in

MOST_TYPED = 200
_SIGNS = {"true": "⊤", "false": "⊥", "not": "¬", "and": "∧", "or": "∨", "xor": "⊕", "if": "→", "iff": "↔"}


def grouped(formula: Proposition) -> str:
    """Returns a formula in the usual signs, with parentheses wherever two connectives could compete."""
    if formula.connective == "letter":
        return formula.text
    sign = _SIGNS[formula.connective]
    parts = [f"({grouped(part)})" if len(part.parts) > 1 else grouped(part) for part in formula.parts]
    if len(parts) > 1:
        return f" {sign} ".join(parts)
    return sign + "".join(parts)


def lacks_parentheses(formula: Proposition) -> bool:
    """Says whether it was written so that only the order of the connectives decides how it is grouped."""
    for whole in formula.inside_out():
        for part in whole.parts:
            is_enclosed = re.search(rf"[(\[{{]\s*{re.escape(part.text)}\s*[)\]}}]", whole.text)
            if len(part.parts) > 1 and not is_enclosed:
                return True
    return False


def typed_formula(text: str, letters: Sequence[str]) -> Proposition:
    """Returns the formula that a student typed in these letters. An IllegalMove says what to mend."""
    if not text.strip():
        raise IllegalMove(_("Write your formula first."))
    if len(text) > MOST_TYPED:
        raise IllegalMove(_("That is too long. Keep it to {n} characters.").format(n=MOST_TYPED))
    try:
        formula = read_proposition(_respelled(text, letters))
        for letter in formula.letters:
            if letter not in letters:
                raise _not_in_the_key(letter, letters)
    except IkydError as error:
        raise IllegalMove(capitalized(str(error))) from None
    return formula


def _respelled(text: str, letters: Sequence[str]) -> str:
    """Returns the text with each letter as the key has it, and with spaces in a word such as "pvq"."""
    spellings = {word.casefold(): word for word in ("v", "or", "and", "not", *letters)}
    known = re.compile("|".join(map(re.escape, sorted(spellings, key=len, reverse=True))))
    words = [token for token in tokens_in(text) if token.type == "WORD"]
    pieces, done = [], 0
    for word in words:
        parts = known.findall(word.casefold())
        if "".join(parts) != word.casefold():
            raise _not_in_the_key(word, letters)
        pieces += [text[done : word.start_pos], " ".join(spellings[part] for part in parts)]
        done = word.end_pos or 0
    return "".join([*pieces, text[done:]])


def _not_in_the_key(word: str, letters: Sequence[str]) -> IkydError:
    cause = _("{word} is not in the key. Use {letters}.")
    return IkydError(cause.format(word=quoted(word, 20), letters=or_list(letters)))
