"""This module bends English words to fit a sentence: singulars, plurals, articles and denials."""

import re

from ikyd.english.predicates import HELPERS, denied
from ikyd.rules.grids.form import BLANK

CURRENCIES = "$£€¥₹"
PREPOSITIONS = "in|on|at|to|from|with|of|for|by|as|under|near|into"
_IRREGULAR = """person/people child/children man/men woman/women foot/feet tooth/teeth mouse/mice goose/geese
    hero/heroes superhero/superheroes potato/potatoes tomato/tomatoes mango/mangoes volcano/volcanoes
    bus/buses cactus/cacti quiz/quizzes leaf/leaves knife/knives wolf/wolves shelf/shelves scarf/scarves
    elf/elves thief/thieves wife/wives loaf/loaves calf/calves life/lives penny/pence fish/fish sheep/sheep
    deer/deer bonus/bonuses campus/campuses status/statuses virus/viruses gas/gases lens/lenses"""
_PLURAL = {one: many for one, _slash, many in (pair.partition("/") for pair in _IRREGULAR.split())}
_SINGULAR = {many: one for one, many in _PLURAL.items()}
# These lose only their "s", whatever their endings suggest.
_PLAIN_PLURAL = re.compile(
    r"(movie|cookie|pie|tie|bowtie|necktie|smoothie|brownie|zombie|calorie|hoodie|veggie|goalie|rookie|pixie"
    r"|collie|quiche|niche|mo?ustache|headache|axe|menu|emu|taxi|ski|safari|kiwi|lb|hr|yd|km|kg)s"
)
_NO_PLURAL = re.compile(
    r".*(ss|us|is|species|series|news|matics|physics|nastics|letics)|gas|lens|canvas|atlas|alias|christmas"
    r"|.{,2}|[^aeiouy]+"
)
_PASTS = """went/go won/win ate/eat drank/drink bought/buy brought/bring got/get had/have made/make took/take
    saw/see found/find wore/wear ran/run swam/swim flew/fly rode/ride drove/drive came/come left/leave sat/sit
    stood/stand paid/pay spent/spend sold/sell grew/grow built/build caught/catch chose/choose drew/draw
    wrote/write sang/sing threw/throw lost/lose gave/give arrived/arrive baked/bake lived/live liked/like
    scored/score used/use finished/finish played/play picked/pick visited/visit ordered/order painted/paint
    planted/plant jumped/jump walked/walk climbed/climb started/start landed/land collected/collect
    borrowed/borrow cooked/cook weighed/weigh received/receive requested/request wanted/want asked/ask
    earned/earn stayed/stay worked/work studied/study traveled/travel hiked/hike trekked/trek sailed/sail
    began/begin joined/join moved/move adopted/adopt rented/rent purchased/purchase selected/select
    owned/own performed/perform graduated/graduate donated/donate placed/place raced/race taught/teach
    raised/raise"""
_INFINITIVE = {past: verb for past, _slash, verb in (pair.partition("/") for pair in _PASTS.split())}
_MORE_HELPERS = ("were", "could", "must", "may", "should", "would")
# After "has", these begin a thing that is had. Another word could be a verb, as in "has won".
_HAD = re.compile(r"has (an?|the|more|fewer|less|at|exactly|over|\W?\d\S*)\b")


def singular(word: str) -> str:
    """Returns "vintage" for "vintages". A word that is no plural comes back as it is."""
    lower = word.lower()
    if lower in _SINGULAR:
        return word[0] + _SINGULAR[lower][1:]
    if _PLAIN_PLURAL.fullmatch(lower):
        return word[:-1]
    if _NO_PLURAL.fullmatch(lower):
        return word
    if lower.endswith("ies"):
        return f"{word[:-3]}y"
    return re.sub(r"((?<=[sc]h)e|(?<=ss)e|(?<=x)e|)s$", "", word, flags=re.IGNORECASE)


def is_a_listed_plural(word: str) -> bool:
    """Says whether a word's singular is known, and not just worked out from its ending."""
    return word in _SINGULAR or bool(_PLAIN_PLURAL.fullmatch(word))


def singular_phrase(phrase: str) -> str:
    """Returns "boat type" for "boat types", and "mile per hour" for "miles per hour"."""
    head, *rest = re.split(
        rf"(?= (?:{PREPOSITIONS}|per|\w+[^e\s]ed|sold|won|read|old)\b)", phrase, maxsplit=1
    )
    before, space, last = head.rpartition(" ")
    return before + space + singular(last) + "".join(rest)


def plural(noun: str) -> str:
    before, space, last = noun.rpartition(" ")
    if last in _PLURAL:
        return before + space + _PLURAL[last]
    if re.search(r"(s|x|[sc]h)$", last):
        return f"{noun}es"
    return re.sub(r"(?<=[^aeiou])y$", "ie", noun) + "s"


def article(words: str) -> str:
    """Returns "a" or "an", whichever goes before these words."""
    begins_with_a_vowel = re.match(
        r"(?!uni[^dmn]|uk|use|ute|eu|ewe|one\b)[aeiou]|hour|heir|hon[eo]|8|1[18]\b", words.lower()
    )
    if begins_with_a_vowel and not words.lower().startswith("honey"):
        return "an"
    return "a"


def ordinal(number: int) -> str:
    if number % 100 in (11, 12, 13):
        return f"{number}th"
    return f"{number}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th') }"


def filled(phrase: str, words: str) -> str:
    """Returns a phrase with these words in its blank, and with its own words bent to agree with them.

    So "has {} votes" gives "has 1 vote", and "is {} years old" takes "7 years" as well as "7".
    """
    before, _blank, after = phrase.partition(BLANK)
    if not words:
        return before + after.lstrip()
    number, _space, unit = words.rpartition(" ")
    if number[-1:].isdigit() and singular(unit) in map(singular, after.split()[:2]):
        words = number
    if re.search(r"(^| )1$", words):
        after = re.sub(
            r"^( more| fewer)? (\w+)", lambda found: f"{found[1] or ''} {singular(found[2])}", after
        )
    if before.endswith(tuple(CURRENCIES)) and before[-1] in words:
        before = before[:-1]
    before = re.sub(r"\ban? $", f"{article(words)} ", before)
    return before + words + after


def is_a_past(word: str) -> bool:
    """Says whether a word is one of the verbs in the past tense that we know."""
    return word in _INFINITIVE


def denial(predicate: str) -> str:
    """Returns the opposite of a predicate, or nothing if its verb is one that we can't be sure of."""
    verb, space, rest = predicate.partition(" ")
    if re.search(r"\b(not|no|never|only|always|sometimes)\b|n[’']t\b", predicate):
        return ""
    if verb in _MORE_HELPERS:
        return f"{verb} not{space}{rest}"
    if verb in _INFINITIVE:
        return f"did not {_INFINITIVE[verb]}{space}{rest}"
    if verb == "can":
        return f"can’t{space}{rest}"
    if verb == "has" and not _HAD.match(predicate):
        return ""
    if verb in HELPERS or re.fullmatch(r"[a-z]+[^s]s", verb):
        return denied(predicate)
    return ""
