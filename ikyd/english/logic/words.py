"""This module holds the small words of all, some and none, and tells the number of a noun or a verb."""

import re
from collections.abc import Sequence

from ikyd.english.grids import inflection


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


COPULAS = _set("is are am was were")
MODALS = _set("can could will would must may might shall should")
HELPERS = COPULAS | MODALS | _set("do does did has have had")
RELATIVES = _set("that who which")
ARTICLES = _set("a an the")
PREPOSITIONS = _set(f"{inflection.PREPOSITIONS.replace('|', ' ')} without over about than between whose whom")
PRONOUNS = _set("i you he she it we they")
OWNERS = _set("my your his her its our their this these those")
# These say how often, and stand before a verb. They belong to it, and not to the subject.
ADVERBS = _set("always never often sometimes usually seldom rarely frequently occasionally generally still")
SMALL_WORDS = HELPERS | RELATIVES | ARTICLES | PREPOSITIONS | OWNERS | _set("not no very")
# These nouns add nothing to a term: "mortal beings" are whatever is mortal.
THINGS = _set("thing things being beings one ones those entity entities")
PEOPLE = _set("person persons people")
# Whatever one of these nouns names is surely a person.
_A_PERSON = re.compile(
    r".*(person|man|[^hlw]ist|ician|arian|child)|human|boy|girl|baby|adult|teen(ager)?|student|pupil|teacher"
    r"|parent|friend|citizen|member|voter|doctor|nurse|lawyer|judge|philosopher|poet|author|writer|actor"
    r"|athlete|player|singer|dancer|sailor|soldier|officer|pirate|farmer|baker|cook|king|queen|greek|athenian"
    r"|scholar|juggler|banker|painter|pilot|chef|knight|wizard|clown|acrobat|runner|swimmer|worker|driver|thief"
    r"|liar|hero|guest|visitor|tourist|engineer|professor|senator|manager|gardener|drummer|detective|astronaut"
)
# These take no article, so "no homework is fun" does not speak of "a homework".
MASS_NOUNS = _set(
    """advice air art bread candy cheese chocolate coffee copper equipment evidence food fruit furniture gold
    grass homework ice information iron knowledge love matter meat metal milk money music news poetry rice
    salt sand silver snow software steel sugar tea water wine wood work"""
)
# This list only settles where a subject ends when grammar allows two places. Any verb can be read.
_VERBS = _set(
    """bark bite break breathe bring build buy carry catch chase cheat climb come contain cook cost cry dance
    deserve die draw dream drink drive earn eat end enjoy fail fall fear feel fight find float fly get give
    glitter go grow hate help hunt jump keep know laugh lay learn lie like live lose love make meow move need
    own pass pay play practice purr read receive ride run see sell sing sink sleep smoke speak study succeed
    swim take talk teach tell think understand use vote walk waltz want wear win work write"""
)
_PAIRS = """ox/oxen louse/lice fungus/fungi rhombus/rhombi octopus/octopi hippopotamus/hippopotami
    radius/radii bacterium/bacteria criterion/criteria phenomenon/phenomena polyhedron/polyhedra larva/larvae
    alga/algae matrix/matrices vertex/vertices hypothesis/hypotheses thesis/theses crisis/crises dwarf/dwarves
    half/halves hoof/hooves werewolf/werewolves mosquito/mosquitoes flamingo/flamingoes echo/echoes
    rhinoceros/rhinoceroses gnu/gnus guru/gurus lie/lies die/dies genie/genies go/goes do/does have/has
    waltz/waltzes buzz/buzzes yeti/yetis alibi/alibis oasis/oases analysis/analyses"""
_PASTS = """stole/steal slept/sleep broke/break spoke/speak told/tell knew/know thought/think taught/teach
    fought/fight felt/feel kept/keep met/meet said/say sent/send heard/hear held/hold hid/hide forgot/forget
    began/begin rang/ring sank/sink woke/wake froze/freeze blew/blow fed/feed fled/flee wept/weep swept/sweep
    understood/understand became/become fell/fall lent/lend dug/dig swore/swear shook/shake"""
_PLAIN = {past: verb for past, _slash, verb in (pair.partition("/") for pair in _PASTS.split())}
_ONE = {many: one for one, _slash, many in (pair.partition("/") for pair in _PAIRS.split())}
_ONE |= {f"{one}es": one for one in _ONE.values() if one.endswith("us")}
# A Latin plural is read, but the plain one is written.
_MANY = {one: many for many, one in _ONE.items() if not one.endswith("us")}
_SAME_IN_BOTH = re.compile(r".*(fish|craft)|sheep|deer|moose|salmon|trout|cattle|bison|species|series")
# These endings don't show how the singular is spelled: "spies" and "magpies", or "buses" and "fuses".
_UNSURE = re.compile(
    r".*(ies|oes|[aiu]ses|[ao]zes|(?<![eo])aches|anches|(ea|l|ar|oo)ves|ics|men)"
    r"|cattle|clothes|scissors|trousers|pants|jeans|shorts|pliers|goggles|pajamas"
)
_SURE = re.compile(
    r".*((it|ar|[^i]or|log|fl|err|bod|[ae]nc|tr|pp|nn|mm|ll|tt)ies|[ao]uses|(wo|ce|re|le|ts|er)men)"
    r"|(bab|pon|lad|sp|dais|lil|famil|arm|enem|part|fair|sk|cand|stud|cop|troph|dut|galax|rub)ies"
    r"|(sho|to|cano|premis|promis|exercis|surpris|cas|vas|bas|diseas|tortois|maz|branch|valv)es"
)
_LETTER = re.compile(r"([^\W\d_]\d*)(?:'s)?|([A-Z]\d*)s")


def letter_in(word: str) -> str:
    """Returns "A" for "A", "As" or "A's", and nothing for a word that is no letter."""
    match = _LETTER.fullmatch(word)
    return match[1] or match[2] if match else ""


def singular(word: str) -> str:
    """Returns "mouse" for "mice", and "fly" for "flies". Any other word comes back as it is."""
    lower = word.lower()
    if lower in _ONE:
        return word[0] + _ONE[lower][1:]
    if re.fullmatch(r".*(wo|[^aeiou]|[ct]le|ice|se|re)men", lower) and lower != "hymen":
        return f"{word[:-2]}an"
    if re.fullmatch(r".*(p|b|r|[^x]c|t|ni)uses", lower):
        return word[:-2]
    if lower.endswith("'s"):
        return word
    return inflection.singular(word)


def has_a_sure_singular(plural: str) -> bool:
    """Says whether we know how to write one of these, with its "a" or "an"."""
    lower = plural.lower()
    if plural[:2].isupper():  # It is "a UFO", but "an MP".
        return False
    is_listed = lower in _ONE or inflection.is_a_listed_plural(lower)
    return is_listed or not _UNSURE.fullmatch(lower) or bool(_SURE.fullmatch(lower))


def with_s(word: str) -> str:
    """Returns the plural of a noun, which is also how a verb ends after "it"."""
    if _SAME_IN_BOTH.fullmatch(word):
        return word
    if re.fullmatch(r".*(wo|[^aeiour]|[ct]le|ice|se|re|her|ai?r)man", word) and word != "talisman":
        return f"{word[:-2]}en"
    return _MANY.get(word) or inflection.plural(word)


def has_s(word: str) -> bool:
    """Says whether a word is a plural noun, or a verb as it is after "it"."""
    return singular(word) != word


def is_plural(word: str) -> bool:
    return has_s(word) or bool(_SAME_IN_BOTH.fullmatch(word.lower()))


def is_a_person(noun: str) -> bool:
    return bool(_A_PERSON.fullmatch(singular(noun).lower()))


def names_people(phrase: str) -> bool:
    words = phrase.split()
    return is_a_person(words[head_of(words)])


def is_past(word: str) -> bool:
    return word in _PLAIN or inflection.is_a_past(word) or bool(re.fullmatch(r".{2,}[^e]ed|died|lied", word))


def is_a_known_verb(word: str) -> bool:
    return singular(word).lower() in _VERBS or word in HELPERS or word in _PLAIN or inflection.is_a_past(word)


def plain_verb(past: str) -> str:
    """Returns "fail" for "failed", or nothing if we can't be sure how the verb is spelled."""
    if past in _PLAIN:
        return _PLAIN[past]
    if inflection.is_a_past(past):
        return inflection.denial(past).removeprefix("did not ")
    return next((verb for verb in (past[:-2], past[:-1], past[:-3], f"{past[:-3]}y") if verb in _VERBS), "")


def stem(word: str) -> str:
    """Returns what a word's singular and plural share, even where `singular` can't tell how it is spelled."""
    return re.sub(r"(?<=..[sxzoh])e$", "", re.sub(r"(?<=..)ie$", "y", singular(word.casefold())))


def root(word: str) -> str:
    """Returns what a family of words shares, such as "swim" for "swimmers" and "swimming"."""
    bare = re.sub(r"(?<=...)(ing|er|ed|ful|ly)$", "", stem(word))
    return re.sub(r"(.)\1$", r"\1", re.sub(r"(?<=..)[eyi]$", "", bare))


def head_of(words: Sequence[str]) -> int:
    """Returns the place of the noun that a phrase is about: "owners" in "cat owners who sing"."""
    for at in range(1, len(words)):
        word = words[at].lower()
        is_last = at == len(words) - 1
        if not is_last and (word in RELATIVES or word in PREPOSITIONS):
            # In "numbers divisible by 4", the noun is further back.
            is_an_adjective = word == "than" or re.search(
                r"(isible|..[^t]able|equal|..[^e]ed)$", words[at - 1]
            )
            last = at - 2 if at > 1 and is_an_adjective and word not in RELATIVES else at - 1
            return next((back for back in reversed(range(at)) if is_plural(words[back])), last)
        if has_s(words[at - 1]) and word.endswith(("ed", "ing")):
            return at - 1
    return len(words) - 1
