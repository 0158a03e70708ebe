"""Guesses from a yes/no column's English heading what is said of a card that has it, and of one that
hasn't."""

import re

_VERBS = {
    "flies": "fly", "swims": "swim", "runs": "run", "walks": "walk", "jumps": "jump", "hops": "hop",
    "climbs": "climb", "lays": "lay", "lives": "live", "eats": "eat", "hunts": "hunt",
    "breathes": "breathe", "hibernates": "hibernate", "migrates": "migrate", "floats": "float",
    "sinks": "sink", "melts": "melt", "burns": "burn", "grows": "grow", "conducts": "conduct",
    "dissolves": "dissolve", "wears": "wear", "needs": "need", "makes": "make", "gives": "give",
    "uses": "use", "contains": "contain", "stings": "sting", "bites": "bite", "rhymes": "rhyme",
}  # fmt: skip
_ADJECTIVES = re.compile(
    r"(fe)?male|bald|blonde?|alive|wild|tame|domestic|aquatic|nocturnal|extinct|edible|(ir)?regular|airborne|solid|round"
    r"|magnetic|toxic|sweet|big|small|tall|native|plural"
    r"|(\w+[ -])?\w{3,}[^e]ed|\w{3,}(ous|less|ful|[aiu]ble)"
)
_MANY = re.compile(
    r"(\w+ )?(fur|hair|feathers|wings|fins|scales|teeth|legs|eyes"
    r"|horns|gills|lungs|glasses|stripes|spots|claws|seeds|flowers|leaves|rings|wheels)"
)
_ONE = re.compile(
    r"(\w+ )?(tail|backbone|spine|shell|beak|hat|beard|mo?ustache|nose|chin|pouch|engine|system|field)"
)
_A_KIND = re.compile(
    r"predator|mammal|bird|fish|reptile|insect|(in)?vertebrate|pet|metal|(carni|herbi|omni)vore|redhead|brunette|noun|verb|fruit|vegetable"
)


def _a(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"


def said_of(heading: str) -> tuple[str, str] | None:
    """None where the heading could be any part of speech."""
    text = " ".join(re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", heading).rstrip("?").lower().split())
    text = re.sub(r"^(is|can|has|does) it ", r"\1 ", text)
    first, _space, rest = text.partition(" ")
    if rest and first in ("is", "can"):
        return text, f"is not {rest}" if first == "is" else f"can’t {rest}"
    if rest and first in ("has", "have"):
        return (
            f"has {_a(rest) if _ONE.fullmatch(rest) and not rest.startswith(('a ', 'an ')) else rest}",
            f"has no {re.sub('^an? ', '', rest)}",
        )
    if first in _VERBS:
        return text, f"does not {_VERBS[first]} {rest}".strip()
    if _MANY.fullmatch(text) or _ONE.fullmatch(text):
        return f"has {_a(text) if _ONE.fullmatch(text) else text}", f"has no {text}"
    if _ADJECTIVES.fullmatch(re.sub(" (in|to|on) .*", "", text)) or _A_KIND.fullmatch(text):
        what = _a(text) if _A_KIND.fullmatch(text) else text
        return f"is {what}", f"is not {what}"
    return None
