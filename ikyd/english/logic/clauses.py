"""This module puts plain sentences into symbols. A sentence that could be grouped in two ways is refused."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from ikyd.common.errors import IkydError
from ikyd.common.translation import _, capitalized, quoted
from ikyd.english.logic import words as w
from ikyd.english.logic.passages import is_in_words
from ikyd.english.logic.phrases import words_of
from ikyd.english.logic.subjects import verb_places
from ikyd.rules.logic.passages import LetteredSentences

_MOST_CHARACTERS = 300
# There is no v, which many readers take for "or".
_LETTERS = "pqrstuwxyzabcdeghjkm"
_DENIAL = r"it(?: is|['’]s) (?:false|not true|not the case) that (.+)|it isn['’]t (?:true|the case) that (.+)"
_JOINT = re.compile(r"(?i)\b(?:if|then|unless|and|but|or|nor|either|neither)\b")
_UNREAD = re.compile(
    r"(?i)\b(?:because|since|even if|although|though|whenever|when|until|provided|otherwise)\b"
)
_SIGN = re.compile(r"[→⇒⊃↔⇔≡∧∨¬~⊕|]|->|=>")
_ARROWS = {"if and only if": "{0} ↔ {1}", "only if": "{0} → {1}", "if": "{1} → {0}", "unless": "¬{1} → {0}"}
# Beside one of these, taking the "not" out of a clause does not leave its denial.
_SCOPED = re.compile(
    r"(?i)\b(?:(?:all|every|each|some|any|no|none|most|many|few|only)(?:one|body|thing)?|often|sometimes|never"
    r"|(?:must|may|might|should|shall) not)\b|^an? "
)
_DO = ("do", "does", "did")


def lettered(texts: Sequence[str]) -> LetteredSentences | None:
    """Returns the sentences in symbols, or None if none of them is in plain words."""
    if not any(is_in_words(text) and not _SIGN.search(text) for text in texts):
        return None
    reader = _ClauseReader()
    formulas, faults = [], []
    for text in texts:
        formula = fault = ""
        try:
            _check_is_plain(text)
            formula = reader.sentence(text.rstrip(".!"))
        except IkydError as error:
            fault = str(error)
        formulas.append(formula)
        faults.append(fault)
    return LetteredSentences(formulas, faults, reader.key, 1 in reader.uses.values())


def _check_is_plain(text: str) -> None:
    if len(text) > _MOST_CHARACTERS:
        raise IkydError(
            _("it is longer than the limit of {limit:,} characters.").format(limit=_MOST_CHARACTERS)
        )
    if _SIGN.search(text):
        raise IkydError(_("write every line in words, or else every line in symbols."))
    if word := _UNREAD.search(text):
        cause = _("{word} can’t be put into symbols. Use if, only if, unless, and, or, and not.")
        raise IkydError(cause.format(word=quoted(word[0])))


def _match(pattern: str, text: str) -> re.Match[str] | None:
    return re.fullmatch(pattern, text, re.IGNORECASE)


def _enclosed(formula: str) -> str:
    return formula if re.fullmatch(r"¬*(?:\w|\([^()]*\))", formula) else f"({formula})"


def _two_groupings() -> IkydError:
    return IkydError(_("its parts could be grouped in two ways. Split it in two, or write it in symbols."))


class _ClauseReader:
    """This reads the sentences of one argument, and gives a clause the same letter each time."""

    def __init__(self) -> None:
        self.key: dict[str, str] = {}
        self.uses = Counter[str]()
        self._letters: dict[tuple[str, ...], str] = {}
        # The letters whose English was found as it stands, and not by taking a "not" out.
        self._affirmed: set[str] = set()

    def sentence(self, text: str) -> str:
        if match := _match(r"if (.+?),? then (.+)", text) or _match(r"if ([^,]+), (.+)", text):
            return f"{_enclosed(self._joined(match[1]))} → {_enclosed(self.sentence(match[2]))}"
        if match := _match(r"unless ([^,]+), (.+)", text):
            return f"¬{_enclosed(self._joined(match[1]))} → {_enclosed(self._joined(match[2]))}"
        if _match(r"(?:if|unless)\b.*", text):
            raise IkydError(_("it needs a comma, and then what follows, as in “If it rains, we stay in.”"))
        if match := _match(rf"(.+?),? ({'|'.join(_ARROWS)}) (.+)", text):
            if _JOINT.search(match[1]) or _match(_DENIAL, match[1]):
                raise _two_groupings()
            return _ARROWS[match[2].lower()].format(self._clause(match[1]), _enclosed(self._joined(match[3])))
        return self._joined(text)

    def _joined(self, text: str) -> str:
        """Reads clauses that are joined by "and" or by "or"."""
        if match := _match(_DENIAL, text):
            denied = match[1] or match[2]
            if _JOINT.search(denied) and not _match(r"(?:both|either) .+", denied):
                raise _two_groupings()
            return f"¬{_enclosed(self._joined(denied))}"
        if match := _match(r"neither (.+?),? nor (.+)", text):
            return f"¬{self._clause(match[1])} ∧ ¬{self._clause(match[2])}"
        if match := _match(r"(?:either )?(.+?),? or (.+?),? but not both", text):
            return f"{self._clause(match[1])} ⊕ {self._clause(match[2])}"
        for opening, joints, sign in (("either", "or else|or", " ∨ "), ("both", "and|but", " ∧ ")):
            if re.search(rf"(?i) (?:{joints}) ", text):
                parts = re.split(rf"(?i),? (?:{joints}) |, ", re.sub(rf"(?i)^{opening} ", "", text))
                return sign.join(map(self._clause, parts))
        return self._clause(text)

    def _clause(self, text: str) -> str:
        if _JOINT.search(text):
            raise _two_groupings()
        if match := _match(_DENIAL, text):
            return f"¬{self._clause(match[1] or match[2])}"
        words = words_of(text)
        at = _verb_place(words)
        if not at:
            cause = _("{part} is not a whole sentence. Write each part in full: “Ann did it or Bo did it.”")
            if words[2:] or (words[1:] and words[0].lower() not in w.SMALL_WORDS):
                cause = _(
                    "no verb that ikyd knows was found in {part}. Write each part in full, with a word such "
                    "as “is”, “does” or “did”."
                )
            raise IkydError(cause.format(part=quoted(text)))
        is_denied = _is_a_denial(words, at)
        subject, (verb, *rest) = words[:at], words[at:]
        is_past = verb in ("did", "had") or (verb not in w.HELPERS and w.is_past(verb))
        plain = {"did": "do", "had": "have"}.get(verb) or (is_past and w.plain_verb(verb)) or verb
        if is_denied:
            rest = rest[1:]
            if verb in _DO and rest:
                plain, *rest = rest
                verb = {"do": plain, "does": w.with_s(plain), "did": f"did {plain}"}[verb]
        meaning = (*subject, str(is_past), w.root(w.root(plain)), *rest)
        letter = self._letter_for(tuple(map(str.casefold, meaning)))
        if letter not in self._affirmed:
            self.key[letter] = capitalized(" ".join([*subject, verb, *rest]))
        if is_denied:
            return f"¬{letter}"
        self._affirmed.add(letter)
        return letter

    def _letter_for(self, meaning: tuple[str, ...]) -> str:
        if meaning not in self._letters:
            if len(self._letters) == len(_LETTERS):
                cause = _("an argument can have up to {most} different clauses.")
                raise IkydError(cause.format(most=len(_LETTERS)))
            self._letters[meaning] = _LETTERS[len(self._letters)]
        self.uses[self._letters[meaning]] += 1
        return self._letters[meaning]


def _verb_place(words: list[str]) -> int:
    """Returns the place of a clause's verb, or 0 if it has none."""
    if words[1:] and words[0].lower() in w.PRONOUNS:
        return 1
    return next(iter(verb_places(words, is_singular=False)), 0)


def _is_a_denial(words: list[str], at: int) -> bool:
    """Says whether a clause has a "not" that denies the whole of it, as "Bo thinks it is not wet" has not."""
    if words[at] not in w.HELPERS or words[at + 1 : at + 2] != ["not"] or _SCOPED.search(" ".join(words)):
        return False
    for before, word in pairwise(words[:at]):
        is_a_verb = w.is_a_known_verb(word) or w.is_past(word) or word in ("says", "believes", "hopes")
        if word in w.PRONOUNS or (is_a_verb and before.lower() not in w.SMALL_WORDS):
            return False
    return True
