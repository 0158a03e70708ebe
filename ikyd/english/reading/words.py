"""This module cuts a text into words and signs. It drops only what never has a meaning, such as "the"."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from ikyd.rules.cards import Number, to_number
from ikyd.rules.units import CURRENCIES, narrowed, with_exponents
from ikyd.rules.words.letters import lowered

_LETTER = r"[^\W\d_]"
# Accents and vowel signs belong to the letter before them.
_MARKS = "".join(sign for sign in map(chr, range(0x300, 0x1B00)) if unicodedata.category(sign)[0] == "M")
_TOKEN = re.compile(
    rf"""(?<!\w)["“‘'](?P<quoted>(?:[^\W_]|[{_MARKS}])+)["”’'](?!\w)
    |\d+(?:\.\d+)?e[-+]?\d{{1,3}}(?!\d)
    |\d{{1,3}}(?:,\d{{3}})+(?:\.\d+|(?![,\d]))
    |\d+(?:\.\d+)?(?:(?:st|nd|rd|th|['’]?s)(?!{_LETTER}))?
    |(?<!\w)(?:w/o?(?!\w)|and/or|e\.g\.?|i\.e\.?)
    |{_LETTER}(?:{_LETTER}|[{_MARKS}])*(?:['’]{_LETTER}+)*
    |<->|<=>|->|=>|<=|>=|!=|==|<>|&&|\|\||\+/-|\S""",
    re.VERBOSE | re.IGNORECASE,
)
# A hyphen inside a word, as in "non-red" or "3-letter", is no minus sign. The one in "a-m" is kept.
_HYPHEN = re.compile(rf"(?<={_LETTER}{{2}})-(?={_LETTER})|(?<=\w)-(?={_LETTER}{{2}})")
# This hyphen shows that some letters end a word, as in "ends in -er" and "ends with -er".
_SUFFIX = re.compile(rf"(?<= in |ith )-(?={_LETTER})")
# This "!" is logic's "not", and any other ends a sentence.
_BANG = re.compile(r"(?<![\w)!?.])!(?!=)(?=[\s!]*[\w(])")
# The grammar takes a unit after its number, so "$4" is turned around.
_PRICE = re.compile(rf"([{CURRENCIES}]) ?(\d+(?:[.,]\d+)*)")
_DEGREES = str.maketrans({"º": "°", "˚": "°", "℃": "°C", "℉": "°F"})
# These are quotation marks, and the marks that only choose how an emoji is drawn.
_UNSEEN = re.compile("[\"“”‘’'\ufe0e\ufe0f\u200b]")
_SAME_SIGN = {
    "==": "=", "≠": "!=", "<>": "!=", "≤": "<=", "≥": ">=", "−": "-", "–": "-", "—": "-", "×": "*", "÷": "/",
    "->": "→", "=>": "→", "⇒": "→", "➡": "→", "<->": "↔", "<=>": "↔", "⇔": "↔", "~": "¬", "&&": "∧",
    "||": "∨", "|": "∨", "+/-": "±", "{": "(", "}": ")", "[": "(", "]": ")", "∈": "is", "∉": "is not",
    "…": ".", "e.g": "eg", "e.g.": "eg", "i.e": "eg", "i.e.": "eg", "and/or": "or", "w/": "with",
    "w/o": "without",
}  # fmt: skip
_HELPERS = "is are was were do does did has have had could should would must"
SPELLED_OUT = {f"{helper}nt": f"{helper} not" for helper in _HELPERS.split()} | {
    "cant": "can not", "cannot": "can not", "wont": "will not", "aint": "is not", "its": "it is",
    "theyre": "they are", "thats": "that is", "theres": "there is", "hes": "he is", "shes": "she is",
    "im": "i am", "id": "i would", "ive": "i have",
    "youre": "you are", "youd": "you would", "youve": "you have", "theyve": "they have",
    "itll": "it will", "gotta": "got to", "hasta": "has to", "gonna": "going to", "colour": "color",
    "colours": "colors", "coloured": "colored", "ur": "your", "alot": "lot", "em": "them", "ie": "eg",
}  # fmt: skip
# After "a", any of these shows that it is a letter, a mark or a variable, and no article.
_AFTER_A_LETTER = {
    "and", "or", "nor", "but", "in", "at", "as", "to", "through", "is", "equals", "somewhere", "anywhere",
    "plus", "+", "-", "*", "/", "=", "!=", "<", ">", "<=", ">=", ",", ".", ";", "?", "!", ")", "&",
}  # fmt: skip

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBER_WORDS = {word: number for number, word in enumerate(_SMALL.split())}
NUMBER_WORDS |= {word: 10 * number for number, word in enumerate(_TENS.split(), 2)}
NUMBER_WORDS |= {"nought": 0, "naught": 0, "hundred": 100, "thousand": 1000, "million": 10**6}
_MOST_DIGITS = 40
_SAME_STEM = {"then": "than", "clothes": "clothes", "clothing": "clothes", "/": "or", ",": "or", "&": "and"}


class Word(NamedTuple):
    """A word is as it was typed, and as the vocabulary spells it. A sign counts as a word."""

    typed: str
    plain: str
    is_quoted: bool = False
    # Whether "a" or "an" came before it, which shows that it is no verb.
    follows_a: bool = False

    @property
    def letters(self) -> str:
        """Returns the word as letters to look for in a name. Unlike the vocabulary, it keeps a ß."""
        typed = _UNSEEN.sub("", self.typed)
        return lowered(typed) if typed.casefold() == self.plain else self.plain


def words_of(text: str) -> list[Word]:
    """Returns the text's words. A contraction gives two, and an article gives none."""
    text = unicodedata.normalize("NFC", narrowed(text)).replace("_", " ")
    text = _PRICE.sub(r"\2 \1", with_exponents(text)).translate(_DEGREES)
    text = _BANG.sub("¬", _HYPHEN.sub(" ", _SUFFIX.sub("", text)))
    words = []
    for token in _TOKEN.finditer(text):
        if token["quoted"]:
            words.append(Word(token[0], token["quoted"].casefold(), is_quoted=True))
            continue
        plain = _UNSEEN.sub("", token[0].casefold())
        plain = _SAME_SIGN.get(plain) or SPELLED_OUT.get(plain, plain)
        words += [Word(_whole_word(text, token), part) for part in plain.split()]
    is_shouted = text.isupper()
    kept = []
    article = ""
    for at, word in enumerate(words):
        if _is_an_article(words, at, is_shouted):
            article = word.plain
        else:
            kept.append(word._replace(follows_a=article in ("a", "an")))
            article = ""
    return kept


def _whole_word(text: str, token: re.Match[str]) -> str:
    """Returns a token with the letters and digits that touch it, so that a message names all of "2KXM"."""
    start, end = token.span()
    if token[0].isalnum():
        while start > 0 and text[start - 1].isalnum():
            start -= 1
        while end < len(text) and text[end].isalnum():
            end += 1
    return text[start:end]


def _is_an_article(words: list[Word], at: int, is_shouted: bool) -> bool:
    word = words[at]
    if word.is_quoted or word.plain not in ("a", "an", "the"):
        return False
    if word.plain != "a":
        return True
    before = words[at - 1].plain if at else ""
    following = [other.plain for other in words[at + 1 : at + 3]]
    if not following or following[0] in _AFTER_A_LETTER or before in ("a", "an", "letter"):
        return False
    if word.typed == "A" and before not in ("", ".", ";") and not is_shouted:
        return False
    begins_a_list = len(following) == 2 and all(len(other) == 1 and other.isalpha() for other in following)
    return not begins_a_list


@lru_cache(maxsize=8192)
def stem(plain: str) -> str:
    """Returns what a word's forms share, so that "horns", "horn" and "horned" are one word of a deck."""
    if plain in NUMBER_WORDS:
        return str(NUMBER_WORDS[plain])
    if plain in _SAME_STEM:
        return _SAME_STEM[plain]
    if not plain.isalpha() or len(plain) < 3:
        return plain
    root = re.sub(r"(?<=\w\w)ies$", "y", plain)
    root = re.sub(r"(?<=\w[^s])s$", "", root)
    shorter = re.sub(r"(ing|(?<!e)ed)$", "", root)
    if shorter != root and len(root) > 3 and re.search("[aeiouy]", shorter) and root != "being":
        root = re.sub(r"([bdgmnpt])\1$", r"\1", shorter)
    return re.sub(r"(?<=\w\w)e$", "", root)


def is_plural(plain: str) -> bool:
    """Says whether a word looks like a plural, such as "cats" or "6s"."""
    return bool(re.search(r"\ds$|\w[^\Wsui]s$", plain))


def number_in(plain: str) -> Number | None:
    """Returns the number that one word means, such as "12", "twelve", "12s" or "sixes"."""
    if plain[0].isdigit():
        digits = plain.replace(",", "").removesuffix("s")
        return to_number(digits) if len(digits) <= _MOST_DIGITS else None
    for singular in (plain, plain.removesuffix("s"), plain.removesuffix("es"), re.sub("ies$", "y", plain)):
        if singular in NUMBER_WORDS:
            return NUMBER_WORDS[singular]
    return None


def numbers_at(plains: list[str], start: int) -> tuple[int, Number] | None:
    """Returns where the number that begins at `start` ends, and the number, as for "seventy five"."""
    number = number_in(plains[start])
    if number is None:
        return None
    end = start + 1
    if end < len(plains) and NUMBER_WORDS.get(plains[end], 0) >= 100:
        number *= NUMBER_WORDS[plains[end]]
        end += 1
    is_tens = plains[start] in _TENS.split()
    if is_tens and end < len(plains) and 0 < NUMBER_WORDS.get(plains[end], 0) < 10:
        number += NUMBER_WORDS[plains[end]]
        end += 1
    return end, number
