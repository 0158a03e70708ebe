"""This module guesses from a column's English heading how sentences can speak of it."""

import re
from dataclasses import replace

from ikyd.common.translation import quoted
from ikyd.rules.cards import Column, Wording, column_key
from ikyd.rules.worlds import is_an_islander

# Those that could as well be a noun, such as "fly" or "sting", count too: in a heading they seldom are.
_VERBS = """fly swim run walk jump hop climb crawl dig lay live eat hunt breathe hibernate migrate float sink
    melt burn grow conduct dissolve wear need make give use contain sting bite rhyme produce drink sleep sing
    roll bounce stick bend stretch glow rust absorb reflect react like play speak own belong come go move
    lose change feed carry end start begin fizz scratch attract orbit do"""
_SAID = {
    re.sub(r"(?<=[^aeiou])y$", "ie", verb) + ("es" if re.search(r"(ch|sh|o|z)$", verb) else "s"): verb
    for verb in _VERBS.split()
}
_VERB = _SAID | {verb: verb for verb in _SAID.values()}
_THIRD_PERSON = {verb: said for said, verb in _SAID.items()}
_ADJECTIVES = re.compile(
    r"(fe)?male|bald|blonde?|alive|wild|tame|domestic|aquatic|nocturnal|extinct|edible|(ir)?regular|airborne"
    r"|solid|round|magnetic|toxic|sweet|big|small|tall|native|plural|hard|soft|smooth|rough|shiny|hairy|furry"
    r"|glossy|waxy|spiky|prickly|evergreen|transparent|opaque|waterproof|simple|compound|symmetric(al)?|hungry"
    r"|living|heavy|long|short|hot|cold|wet|dry|flat|sharp|hollow|brittle|safe|dangerous|fast|slow|linear"
    r"|(\w+[ -])?\w{2,}[^e]ed|\w{3,}(ous|less|ful|[aiu]ble|ive)"
)
_MANY = re.compile(
    r"(\w+ )?(fur|hair|feathers|wings|fins|scales|teeth|legs|eyes|horns|gills|lungs|glasses|stripes|spots"
    r"|claws|seeds|flowers|leaves|rings|wheels|thorns|spines|lobes|veins|layers|crystals|holes|corners"
    r"|curves|petals|hooves|whiskers|antennae|bruises|freckles|moons|fossils|earrings)"
)
_ONE = re.compile(
    r"(\w+ )?(tail|backbone|spine|shell|beak|hat|beard|mo?ustache|nose|chin|pouch|engine|system|field|edge"
    r"|stem|stalk|tip|handle|lid|skeleton|atmosphere)"
)
_A_KIND = re.compile(
    r"predator|mammal|bird|fish|reptile|insect|(in)?vertebrate|pet|metal|(carni|herbi|omni)vore|redhead"
    r"|brunette|noun|verb|fruit|vegetable|amphibian|conductor|vowel|polygon"
)
# What a yes/no column of an animal means by one word.
_SHORTHAND = {"eggs": "lays eggs", "milk": "gives milk"}
_ASKS = re.compile(
    r"(who|what|which|where|when|why|how|do|does|did|is|are|was|were|can|have|has|would|will) "
)
_PERSONAL = re.compile(r"\b(you|your|i|my|we|our)\b")
_NO_PLURAL = re.compile(r"(ss|us|is|species|series|ics|gas|news)$")
_CARD_NOUNS = {"animal", "plant", "thing", "element", "planet", "country", "city", "food", "shape"}
_COUNTED = {"legs", "wings", "arms", "eyes", "moons", "sides", "corners", "petals", "wheels", "syllables"}


class Proper(str):
    """It is a column's noun that takes no "the", such as "Ann’s pet"."""


def wording_of(column: Column) -> Wording:
    """Returns the author's own wording, with guesses for whatever it leaves out."""
    own = column.wording
    noun, yes, no = _quoting_noun(column.name, is_text=column.kind == "text"), "", ""
    if column.kind == "yes/no":
        if said := _said_of(column.name):
            noun, (yes, no) = "", said
        elif not noun:
            noun = f"entry under {quoted(column.name)}"
    if own.yes:
        yes, no = own.yes, _opposite_of(own.yes)
    return _labeled(column, replace(own, yes=yes, no=own.no or no, noun=own.noun or noun))


def world_wording(column: Column, subject: str, topic: str, *, is_in_a_group: bool) -> Wording:
    noun, own = Proper(f"{subject}’s {topic}" if topic else subject), column.wording
    if column.kind == "yes/no":
        wording = Wording(yes="is true", no="is false", noun=noun, subject=subject)
    elif is_an_islander(column):
        wording = Wording("noun", pictures=own.pictures, noun=noun, subject=subject)
    elif column.kind == "text" and (own.verb or is_in_a_group):
        wording = Wording(pictures=own.pictures, noun=noun, subject=subject, verb=own.verb or "goes with")
    else:
        wording = Wording(pictures=own.pictures, noun=noun if is_in_a_group else "")
    return _labeled(column, wording)


def is_clumsy(column: Column) -> bool:
    if column.kind == "yes/no":
        return not column.wording.yes
    return "“" in column.noun and not _is_a_question(column.name)


def card_nouns(heading: str) -> tuple[str, str] | None:
    noun = column_key(heading)
    return (noun, re.sub("ys$", "ies", f"{noun}s")) if noun in _CARD_NOUNS else None


def counted_noun(heading: str) -> str:
    return heading[:-1].lower() if column_key(heading) in _COUNTED else ""


def _labeled(column: Column, wording: Wording) -> Wording:
    """Returns the wording with a noun, if it had none, and with the label that goes with its noun."""
    noun = wording.noun or _plain_noun(column)
    label = column.name.replace("_", " ") if column.name in noun else noun.removeprefix("number of ")
    return replace(wording, noun=noun, label=label)


def _plain_noun(column: Column) -> str:
    """Returns the heading as it follows "the". A column "legs" of whole numbers is "the number of legs"."""
    words = column.name.replace("_", " ").rstrip("?:") or column.name
    words = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z]{2})", " ", words)
    words = re.sub(r"\b[A-Z](?=[a-z]{2})", lambda capital: capital[0].lower(), words)
    if column.kind != "number":
        return words
    words = re.sub(r" (mm|cm|km|kg|m|g)$", r" (\1)", words)
    if all(isinstance(value, int) for value in column.values) and re.fullmatch(r"\w+[^\Wsui]s", words):
        return f"number of {words}"
    return words


def _a(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"


def _words(heading: str) -> str:
    return " ".join(re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", heading).rstrip("?:").lower().split())


def _said_of(heading: str) -> tuple[str, str] | None:
    """Returns what is said of a card with a yes, and with a no, or None if the heading could be anything."""
    text = re.sub(r"^(?:(is|can|has) it|does it|do they|it) ", r"\1 ", _words(heading)).strip()
    text = _SHORTHAND.get(text, re.sub(r"^are they ", "is ", text))
    first, _space, rest = text.partition(" ")
    if _PERSONAL.search(text) or first in ("do", "does") or rest.startswith("the "):
        return None
    if rest and first in ("is", "can"):
        return text, f"is not {rest}" if first == "is" else f"can’t {rest}"
    if rest and first in ("has", "have"):
        return (
            f"has {_a(rest) if _ONE.fullmatch(rest) and not rest.startswith(('a ', 'an ')) else rest}",
            f"has no {re.sub('^an? ', '', rest)}",
        )
    if verb := _VERB.get(first):
        return f"{_THIRD_PERSON[verb]} {rest}".strip(), f"does not {verb} {rest}".strip()
    if _MANY.fullmatch(text) or _ONE.fullmatch(text):
        return f"has {_a(text) if _ONE.fullmatch(text) else text}", f"has no {text}"
    if _ADJECTIVES.fullmatch(re.sub(" (in|to|on) .*", "", text)) or _A_KIND.fullmatch(text):
        what = _a(text) if _A_KIND.fullmatch(text) else text
        return f"is {what}", f"is not {what}"
    return None


def _opposite_of(said: str) -> str:
    """Returns the opposite of a teacher's own words, such as "lays eggs"."""
    if found := re.fullmatch(r"(is|are|was|will) (.+)", said):
        return f"{found[1]} not {found[2]}"
    if found := re.fullmatch(r"(?:(can)|has(?: an?)?) (.+)", said):
        return f"can’t {found[2]}" if found[1] else f"has no {found[2]}"
    first, _space, rest = said.partition(" ")
    verb = _VERB.get(first) or re.sub(r"(?<=[^aeiou])ies$", "ys", first).removesuffix("s")
    return f"does not {verb} {rest}".strip() if verb != first else f"is not one that {said}"


def _is_a_question(heading: str) -> bool:
    return bool(heading.endswith("?") or _ASKS.match(text := _words(heading)) or _PERSONAL.search(text))


def _quoting_noun(heading: str, *, is_text: bool) -> str:
    """Returns what sentences call a column whose heading can't follow "the". It is empty if it can."""
    words = _words(heading).split() or [""]
    is_a_clause = words[0] in _SAID or (
        words[0] in _VERB and bool({"in", "on", "at", "to", "with", "birth", "eggs"} & {*words[1:]})
    )
    if _is_a_question(heading):
        return f"answer to {quoted(heading, 200)}"
    if found := re.fullmatch(r"column (\d+)", heading):
        return f"entry in column {found[1]}"
    is_plural = is_text and words[-1].endswith("s") and not _NO_PLURAL.search(words[-1]) and "of" not in words
    if is_a_clause or is_plural or words[6:] or not any(map(str.isalpha, heading)):
        return f"entry under {quoted(heading, 200)}"
    return ""
