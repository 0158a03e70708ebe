"""This module guesses from a column's English heading how sentences can speak of it."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ikyd.common.translation import quoted
from ikyd.rules.cards import Column, Wording, column_key
from ikyd.rules.worlds import is_an_islander

# Verbs that could as well be nouns, such as "fly" or "sting", count too: in a heading they seldom are.
_VERBS = """fly swim run walk jump hop climb crawl dig lay live eat hunt breathe hibernate migrate float sink
    melt burn grow conduct dissolve wear need make give use contain sting bite rhyme produce drink sleep sing
    roll bounce stick bend stretch glow rust absorb reflect react like play speak own belong come go move
    lose change feed carry end start begin fizz scratch attract orbit do"""


def _third_person(verb: str) -> str:
    """Returns "flies" for "fly", and "goes" for "go"."""
    ending = "es" if re.search(r"(ch|sh|o|z)$", verb) else "s"
    return re.sub(r"(?<=[^aeiou])y$", "ie", verb) + ending


_THIRD_PERSON = {verb: _third_person(verb) for verb in _VERBS.split()}
# Each verb's infinitive, by either of its forms: both "fly" and "flies" give "fly".
_INFINITIVE = {form: verb for verb, form in _THIRD_PERSON.items()} | {verb: verb for verb in _THIRD_PERSON}
_ADJECTIVES = re.compile(
    r"(fe)?male|bald|blonde?|alive|wild|tame|domestic|aquatic|nocturnal|extinct|edible|(ir)?regular|airborne"
    r"|solid|round|magnetic|toxic|sweet|big|small|tall|native|plural|hard|soft|smooth|rough|shiny|hairy|furry"
    r"|glossy|waxy|spiky|prickly|evergreen|transparent|opaque|waterproof|simple|compound|symmetric(al)?|hungry"
    r"|living|heavy|long|short|hot|cold|wet|dry|flat|sharp|hollow|brittle|safe|dangerous|fast|slow|linear"
    r"|(\w+[ -])?\w{2,}[^e]ed|\w{3,}(ous|less|ful|[aiu]ble|ive)"
)
# A card "has" these with no article: "has wings".
_MANY = re.compile(
    r"(\w+ )?(fur|hair|feathers|wings|fins|scales|teeth|legs|eyes|horns|gills|lungs|glasses|stripes|spots"
    r"|claws|seeds|flowers|leaves|rings|wheels|thorns|spines|lobes|veins|layers|crystals|holes|corners"
    r"|curves|petals|hooves|whiskers|antennae|bruises|freckles|moons|fossils|earrings)"
)
# A card "has a" one of these: "has a tail".
_ONE = re.compile(
    r"(\w+ )?(tail|backbone|spine|shell|beak|hat|beard|mo?ustache|nose|chin|pouch|engine|system|field|edge"
    r"|stem|stalk|tip|handle|lid|skeleton|atmosphere)"
)
# A card "is a" one of these: "is a mammal".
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
# These endings look plural, but are not.
_NO_PLURAL = re.compile(r"(ss|us|is|species|series|ics|gas|news)$")
_CARD_NOUNS = {"animal", "plant", "thing", "element", "planet", "country", "city", "food", "shape"}
_COUNTED = {"legs", "wings", "arms", "eyes", "moons", "sides", "corners", "petals", "wheels", "syllables"}
# Over a column of measures, each of these verbs stands for a noun.
_MEASURED = {
    "boils": "boiling point",
    "melts": "melting point",
    "freezes": "freezing point",
    "weighs": "weight",
}
# A deck with one of these for its noun or a heading is about animals.
_OF_ANIMALS = re.compile(
    r"\b(animal|mammal|creature|fur|feathers|fins|gills|backbone|wings|tail|predator|venomous|aquatic"
    r"|nocturnal|flies|fly|legs)\b"
)
# Each of these means something else on a menu or in a survey.
_ONLY_OF_ANIMALS = {"eggs", "milk", "fish", "pet", "bird", "insect"}
# These could be what a thing is, or what it has or likes. And these only end as adjectives do.
_EITHER = re.compile(
    r"fruit|vegetable|vowel|compound|living|fast|round|flat"
    r"|.*(table|cable|hive|endive|drive|couscous|hundred|handful|spoonful|bread|bed|shed|sled)"
)
_SURE_ADJECTIVES = re.compile(
    r"vegan|vegetarian|spicy|salty|sour|bitter|crunchy|juicy|ripe|fresh|frozen|raw|healthy|organic|sunny|rainy"
    r"|windy|cloudy|snowy|humid|warm|happy|friendly|noisy|quiet|cheap|large|empty|wooden|electric|striped|odd"
    r"|even|coastal|tropical|urban|rural|(\w+[ -])free|\w*(washable|breakable|flammable|portable|stable)"
)
# These verbs are as often nouns, so a heading must show by its form that it means the verb.
_ALSO_NOUNS = {
    *[
        "drink",
        "play",
        "change",
        "end",
        "start",
        "feed",
        "use",
        "stick",
        "roll",
        "sleep",
        "walk",
        "run",
        "sink",
        "rust",
        "own",
        "like",
    ]
}
_COMPLEMENT = re.compile(r"(in|on|at|to|with|up|for|an?|birth|eggs|milk|meat|air|water|young|\w+[^s]s)\b")
_PARTICIPLE = re.compile(r"been|eaten|seen|done|gone|had|won|taken|flown|read|paid|\w{2,}[^e]ed")
_STATES = re.compile(
    r"(\w+[ -])?(toothed|spotted|winged|horned|feathered|legged|handed|blooded|haired|eyed|lobed|shaped|sided"
    r"|curved|pointed|colou?red|webbed|domesticated|endangered|married|employed|cooked|baked|fried|closed"
    r"|landlocked|tired|serrated|layered|banded|ringed|veined|inhabited|vaccinated)"
)
_COUNTABLE = re.compile(
    r"car|bike|pet|dog|cat|phone|garden|job|pool|garage|ring|moon|mane|trunk|horn|screen|battery|motor|coast"
    r"|coastline|roof|door|sibling|brother|sister|fever|cough|rash|animal|plant|planet|student|teacher|member"
    r"|island|capital|tree|liquid|gas|smoker|adult|child"
)


class Proper(str):
    """A proper noun, such as "Ann’s pet", is a column's noun that takes no "the"."""


def wording_of(column: Column, about: Sequence[str] = ()) -> Wording:
    """Returns the author's own wording, with guesses for whatever it leaves out.

    The noun and the label are stored, in rule cards' families and in captions, so they must not change.
    """
    authors = column.wording
    noun = _quoting_noun(column.name, is_text=column.kind == "text")
    yes = no = ""
    if column.kind == "yes/no":
        likely = _said_of(column.name)
        if likely:
            noun = ""
        elif not noun:
            noun = f"entry under {quoted(column.name)}"
        sure = _surely_said_of(column.name, likely, about) or ("", "")
        yes, no = (_with_proper_names(words, column.name) for words in sure)
    if authors.yes:
        yes = authors.yes
        no = _opposite_of(authors.yes)
    return _labeled(column, replace(authors, yes=yes, no=authors.no or no, noun=authors.noun or noun))


def world_wording(column: Column, subject: str, topic: str, *, is_in_a_group: bool) -> Wording:
    """Returns the wording of a column of worlds, which has a subject (Ann) and maybe a topic (pet)."""
    noun = Proper(f"{subject}’s {topic}" if topic else subject)
    given = column.wording
    if column.kind == "yes/no":
        wording = Wording(yes="is true", no="is false", noun=noun, subject=subject)
    elif is_an_islander(column):
        wording = Wording("noun", pictures=given.pictures, noun=noun, subject=subject)
    elif column.kind == "text" and (given.verb or (is_in_a_group and not topic)):
        wording = Wording(pictures=given.pictures, noun=noun, subject=subject, verb=given.verb or "goes with")
    elif is_in_a_group:
        wording = Wording(pictures=given.pictures, noun=noun, subject=subject)
    else:
        wording = Wording(pictures=given.pictures)
    return _labeled(column, replace(wording, topic=topic))


def is_clumsy(column: Column) -> bool:
    """Says whether sentences can only quote the column's heading, so that its author could do better."""
    if column.kind == "yes/no":
        return not column.wording.yes
    return "“" in column.stored_wording.noun and not _is_a_question(column.name)


def card_nouns(heading: str) -> tuple[str, str] | None:
    """Returns what one card and several are called, if the heading over their names tells that."""
    noun = column_key(heading)
    if noun not in _CARD_NOUNS:
        return None
    return noun, re.sub("ys$", "ies", f"{noun}s")


def counted_noun(heading: str) -> str:
    """Returns "leg" for the heading "Legs", or nothing if the heading is not known to count things."""
    return heading[:-1].lower() if column_key(heading) in _COUNTED else ""


def _labeled(column: Column, wording: Wording) -> Wording:
    """Returns the wording with a noun, if it had none, and with the label that goes with its noun."""
    noun = wording.noun or _plain_noun(column)
    is_its_own = column.name in noun or (wording.unit and column_key(column.name) in _MEASURED)
    label = column.name.replace("_", " ") if is_its_own else noun.removeprefix("number of ")
    return replace(wording, noun=noun, label=label)


def _plain_noun(column: Column) -> str:
    """Returns the heading as it follows "the". A column "legs" of whole numbers is "the number of legs"."""
    words = column.name.replace("_", " ").rstrip("?:") or column.name
    # A heading such as "WingSpan" is split into words, and loses its capitals.
    words = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z]{2})", " ", words)
    words = re.sub(r"\b[A-Z](?=[a-z]{2})", lambda capital: capital[0].lower(), words)
    if column.kind != "number":
        return words
    words = re.sub(r" (mm|cm|km|kg|m|g)$", r" (\1)", words)
    if column.wording.unit:
        return _MEASURED.get(words, words)
    if all(isinstance(value, int) for value in column.values) and re.fullmatch(r"\w+[^\Wsui]s", words):
        return f"number of {words}"
    return words


def _with_article(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"


def _words(heading: str) -> str:
    """Returns the heading as plain words in lower case, without a closing question mark or colon."""
    return " ".join(re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", heading).rstrip("?:").lower().split())


def _said_of(heading: str) -> tuple[str, str] | None:
    """Returns what is said of a card with a yes, and with a no, or None if the heading could be anything."""
    # A question becomes a predicate: "Can it fly?" is "can fly", and "Does it sting?" is "sting".
    text = re.sub(r"^(?:(is|can|has) it|does it|do they|it) ", r"\1 ", _words(heading)).strip()
    text = _SHORTHAND.get(text, re.sub(r"^are they ", "is ", text))
    first, _space, rest = text.partition(" ")
    if _PERSONAL.search(text) or first in ("do", "does") or rest.startswith("the "):
        return None
    if rest and first == "is":
        return text, f"is not {rest}"
    if rest and first == "can":
        return text, f"can’t {rest}"
    if rest and first in ("has", "have"):
        needs_an_article = _ONE.fullmatch(rest) and not rest.startswith(("a ", "an "))
        thing = _with_article(rest) if needs_an_article else rest
        return f"has {thing}", f"has no {re.sub('^an? ', '', rest)}"
    if verb := _INFINITIVE.get(first):
        return f"{_THIRD_PERSON[verb]} {rest}".strip(), f"does not {verb} {rest}".strip()
    if _ONE.fullmatch(text):
        return f"has {_with_article(text)}", f"has no {text}"
    if _MANY.fullmatch(text):
        return f"has {text}", f"has no {text}"
    if _A_KIND.fullmatch(text):
        return f"is {_with_article(text)}", f"is not {_with_article(text)}"
    if _ADJECTIVES.fullmatch(re.sub(" (in|to|on) .*", "", text)):
        return f"is {text}", f"is not {text}"
    return None


def _surely_said_of(
    heading: str, likely: tuple[str, str] | None, about: Sequence[str]
) -> tuple[str, str] | None:
    """Returns what is said of a card with a yes and with a no, but only if the heading's grammar is sure."""
    words = _words(heading)
    if _SURE_ADJECTIVES.fullmatch(words) or (" " not in words and _STATES.fullmatch(words)):
        return f"is {words}", f"is not {words}"
    if not likely:
        return None
    first, _space, rest = likely[0].partition(" ")
    if words in _ONLY_OF_ANIMALS:
        return likely if any(_OF_ANIMALS.search(_words(other)) for other in about) else None
    if first == "is" and rest.removeprefix("a ") == words:
        # "Tested" or "survived" may say what a thing did, and not what it is.
        is_a_past_tense = words.endswith("ed") and not _STATES.fullmatch(words)
        return None if is_a_past_tense or _EITHER.fullmatch(words) else likely
    if first == "has" and _PARTICIPLE.fullmatch(rest.split()[0]):
        # "Has visited Rome" has the same shape as "has lobed leaves", but not the same opposite.
        return likely if _MANY.fullmatch(rest) else None
    if first in ("is", "has") and any(nouns.fullmatch(rest) for nouns in (_A_KIND, _COUNTABLE)):
        thing = _with_article(rest)
        return (f"is {thing}", f"is not {thing}") if first == "is" else (f"has {thing}", likely[1])
    verb, _space, complement = words.partition(" ")
    if verb in _INFINITIVE and not complement:
        return None if _INFINITIVE[verb] in _ALSO_NOUNS else likely
    if verb in _THIRD_PERSON:  # "Lay eggs" is a verb, but "sleep apnea" and "live music" are not.
        return likely if _COMPLEMENT.match(complement) else None
    return likely


def _with_proper_names(words: str, heading: str) -> str:
    """Returns the words with the capitals that a question such as "Is it from France?" gave them."""
    if not re.match(r"\w+ (it|they) ", heading):
        return words
    names = {word.lower(): word for word in heading.rstrip("?:").split()[2:]}
    return " ".join(names.get(word, word) for word in words.split())


def is_a_whole_question(heading: str) -> bool:
    """Says whether the heading asks something in a sentence, which "Vegan?" does not."""
    is_a_sentence = len(heading.split()) > 2 or "¿" in heading or bool(_ASKS.match(_words(heading)))
    return _is_a_question(heading) and is_a_sentence and not _said_of(heading)


def _opposite_of(predicate: str) -> str:
    """Returns the opposite of a teacher's own words, such as "lays eggs"."""
    if match := re.fullmatch(r"(is|are|was|will) (.+)", predicate):
        return f"{match[1]} not {match[2]}"
    if match := re.fullmatch(r"can (.+)", predicate):
        return f"can’t {match[1]}"
    if match := re.fullmatch(r"has(?: an?)? (.+)", predicate):
        return f"has no {match[1]}"
    first, _space, rest = predicate.partition(" ")
    verb = _INFINITIVE.get(first) or re.sub(r"(?<=[^aeiou])ies$", "ys", first).removesuffix("s")
    if verb == first:
        return f"is not one that {predicate}"
    return f"does not {verb} {rest}".strip()


def _is_a_question(heading: str) -> bool:
    text = _words(heading)
    return bool(heading.endswith("?") or _ASKS.match(text) or _PERSONAL.search(text))


def is_plural(word: str) -> bool:
    return word.endswith("s") and not _NO_PLURAL.search(word)


def _quoting_noun(heading: str, *, is_text: bool) -> str:
    """Returns what sentences call a column whose heading can't follow "the". It is empty if it can."""
    if _is_a_question(heading):
        return f"answer to {quoted(heading, 200)}"
    if match := re.fullmatch(r"column (\d+)", heading):
        return f"entry in column {match[1]}"
    words = _words(heading).split() or [""]
    first, last = words[0], words[-1]
    has_a_complement = not {"in", "on", "at", "to", "with", "birth", "eggs"}.isdisjoint(words[1:])
    is_a_clause = first in _THIRD_PERSON.values() or (first in _INFINITIVE and has_a_complement)
    is_of_many = is_text and is_plural(last) and "of" not in words
    if is_a_clause or is_of_many or len(words) > 6 or not any(map(str.isalpha, heading)):
        return f"entry under {quoted(heading, 200)}"
    return ""
