"""This module words a formula of letters, given the English for each letter.

The sentence follows the formula part for part. Nothing is simplified, and no "not" is moved into a key's
sentence, where it could change the meaning: "some dogs don't bark" does not deny "some dogs bark".
"""

import re
from collections.abc import Mapping

from ikyd.english.reading.slips import is_a_common_word
from ikyd.rules.logic.propositions import Proposition

# These have a capital only because they begin a sentence. Any other first word may be a name.
_COMMON_OPENERS = """a an the this that these those it he she we you they there here my your his her its our
their all some no none not each every any both either neither one two three most many few several someone
somebody something everyone everybody everything nobody nothing anyone people today tomorrow yesterday tonight
at in on if when"""
# After these, "A" is someone's name.
_AFTER_A_NAME = r"A(?:\W*$|\s+\W|['’]|\s+(?:is|was|has|had|does|did|will|can|and|or|says|tells|lies|wins)\b)"
# A key's sentence that has one of these is quoted, lest it be taken for part of the formula.
_JOINT = re.compile(r"[,;:().?!]\s|[()]|\b(?:and|or|nor|if|then|but|unless|either|both|the case)\b", re.I)
_DENIAL = "it is not the case that"


def formula_sentence(formula: Proposition, key: Mapping[str, str]) -> str:
    """Returns a formula as a whole sentence. The key must have each of its letters."""
    if formula.connective == "letter":
        sentence = _bare(key[formula.text])
    else:
        words = {letter: _inner(key[letter], key) for letter in formula.letters}
        # One sentence quotes all of its parts or none.
        if any(inner.casefold() != _bare(key[letter]).casefold() for letter, inner in words.items()):
            words = {letter: f"“{_bare(key[letter])}”" for letter in words}
        sentence = _clause(formula, words)
    # A variable such as x, or a name such as iPhone, is left as it is.
    opened = re.sub(r"^(\W*)(a|[a-z]{2,})\b", lambda first: first[1] + first[2].capitalize(), sentence)
    return f"{opened}."


def _bare(sentence: str) -> str:
    return " ".join(sentence.split()).rstrip(".!")


def _inner(sentence: str, key: Mapping[str, str]) -> str:
    """Returns a key's sentence as it stands inside a longer one."""
    text = _bare(sentence)
    if _has_a_needless_capital(text, key):
        text = text[0].lower() + text[1:]
    elif (first := re.match(r"[A-Z][a-z]{2,}\b", text)) and is_a_common_word(first[0].lower()):
        # "Rain falls" can't be told from "Rose sings". Inside quotation marks, the capital suits both.
        return f"“{text}”"
    return f"“{text}”" if _JOINT.search(text) else text


def _has_a_needless_capital(text: str, key: Mapping[str, str]) -> bool:
    first = re.match(r"[A-Z][a-z]*\b", text)
    if not first or first[0] == "I":
        return False
    if first[0] == "A":
        has_other_initials = any(re.match(r"[B-HJ-Z]\b", other) for other in key.values())
        return not (has_other_initials or re.match(_AFTER_A_NAME, text))
    return first[0].lower() in _COMMON_OPENERS.split()


def _clause(formula: Proposition, words: Mapping[str, str]) -> str:
    parts = formula.parts
    match formula.connective:
        case "letter":
            return words[formula.text]
        case "true":
            return "a tautology is true"
        case "false":
            return "a contradiction is true"
        case "not":
            return f"{_DENIAL} {_announced(parts[0], words)}"
        case "if":
            return f"if {_announced(parts[0], words)}, then {_announced(parts[1], words)}"
    clauses = [_enclosed(part, words) for part in parts]
    # A comma ends the reach of "it is not the case that".
    pause = "," if any(part.connective == "not" for part in parts[:-1]) else ""
    match formula.connective:
        case "and":
            return f"{pause} and ".join(clauses)
        case "or":
            return "either " + f"{pause} or ".join(clauses)
        case "xor":
            return f"either {clauses[0]}{pause} or {clauses[1]}, but not both"
        case "iff":
            return f"{clauses[0]}{pause} if and only if {clauses[1]}"


def _announced(part: Proposition, words: Mapping[str, str]) -> str:
    """Words what follows "not", "if" or "then". There, "both" or "either" can do the work of brackets."""
    if len(part.parts) == 2 and not any(inner.parts for inner in part.parts):
        if part.connective == "and":
            return f"both {_clause(part, words)}"
        if part.connective == "or":
            return _clause(part, words)
    return _enclosed(part, words)


def _enclosed(part: Proposition, words: Mapping[str, str]) -> str:
    """Words a part, in brackets unless it is only a letter or the denial of one."""
    clause = _clause(part, words)
    if any(len(inner.parts) > 1 for inner in part.inside_out()):
        return f"({clause})"
    return clause
