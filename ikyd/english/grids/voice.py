"""This module chooses what a grid's sentences call its rows, its items, and whoever goes with an item."""

import re
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from ikyd.common.translation import quoted
from ikyd.english.grids import vocabulary as known
from ikyd.english.grids.inflection import CURRENCIES, PREPOSITIONS, article, filled, ordinal, plural
from ikyd.english.grids.scales import guesses_for, scale_of, verb_of_place
from ikyd.english.grids.topics import Topic, is_a_verb, topic_of
from ikyd.rules.grids.form import BLANK
from ikyd.rules.grids.grid import GridItem, LogicGrid

# This is said of any two items, where we know of no verb for one of them.
GOES_WITH = "goes with"
# A heading such as "jugglers" or "florists" is most likely of people.
_DOER = re.compile(r"\w{3,}(er|or|ist|ian|man)")
# One says "the Dane" and "is Danish". "Norwegian" can be said in both ways.
_A_NATIONAL = re.compile(
    r".*(an|ese|i)|Brit|Briton|Swede|Dane|Spaniard|Finn|Pole|Turk|Scot|Swiss|Greek|Czech"
)
_OF_A_NATION = re.compile(r".*(an|ese|i|sh|ch)|Swiss|Greek")


class Having(NamedTuple):
    """This is how to say that a row has an item of one category."""

    # A phrase such as "plays the {}". It is empty if we know of no verb that is sure to suit.
    says: str = ""
    # The item as it follows "Ann’s pet is". It is empty if `says` is the better way, even after a name.
    value: str = BLANK

    @property
    def parts(self) -> tuple[str, str]:
        """Returns what is said once and what is said of each item of several: "lives in", "house {}"."""
        match = re.fullmatch(rf"(.* (?:{PREPOSITIONS}|about)) (.*\{{\}}.*)", self.says)
        match = match or re.fullmatch(r"(.+?) ((?:the|an?) .*\{\}.*)", self.says)
        verb, _space, rest = self.says.partition(" ")
        return (match[1], match[2]) if match else (verb, rest)


class GridVoice:
    """A voice has the words for one grid. Each list has an entry for each category."""

    def __init__(self, grid: LogicGrid) -> None:
        self.grid = grid
        self.topics = [topic_of(grid, category) for category in grid.categories]
        # The topic whose items are what the rows are called, if there is one.
        self.names = _naming_topic(self.topics, grid.form.noun.strip())
        self.noun = re.sub(r"^(the|an?) ", "", grid.form.noun.strip()) or _row_noun(self.names, self.topics)
        self.are_people = self.noun.rpartition(" ")[2].lower() in known.PEOPLE
        self._guesses = guesses_for(self.topics, self.noun, are_people=self.are_people)
        self.havings = [self._having(topic) for topic in self.topics]
        self.scales = [*map(scale_of, self.topics, self._guesses)]
        self._tags = self._unique_tags()

    @property
    def different_rows(self) -> str:
        """Returns words such as "different people"."""
        return "different" if self.noun == "one" else f"different {plural(self.noun)}"

    def is_a_name(self, item: GridItem) -> bool:
        return self.topics[item.category] is self.names

    def is_a_role(self, item: GridItem) -> bool:
        """Says whether an item can stand for its row much as a name does: "the drummer", "the Dane"."""
        return self.havings[item.category].says == "is the {}"

    def is_a_house(self, item: GridItem) -> bool:
        """Says whether an item is best spoken of as a house, as in "next to the blue house"."""
        return self.havings[item.category].says == _IN_A_HOUSE

    def has_a_verb(self, item: GridItem) -> bool:
        says = self.havings[item.category].says
        return bool(says) and not says.startswith(GOES_WITH)

    def only_goes_with(self, item: GridItem) -> bool:
        """Says whether an item is best spoken of by itself, as it is no name and has no verb."""
        return not self.is_a_name(item) and not self.has_a_verb(item)

    def tag(self, item: GridItem) -> str:
        """Returns what an item is called by itself, as no other is: "golf", "the red hat", "house 3"."""
        return self._tags[item.id]

    def spoken(self, item: GridItem) -> str:
        """Returns an item as it fills a blank: "cat", "7 years", "3rd"."""
        topic = self.topics[item.category]
        if self.havings[item.category].says == _IN_A_PLACE and not topic.authors.says:
            return ordinal(int(item.name)) if item.name.isdecimal() else item.name.removesuffix(" place")
        if topic is self.names and topic.key_word in known.CREATURES and _are_common(topic):
            return f"the {topic.spoken(item)}"
        return topic.spoken(item)

    def value(self, item: GridItem) -> str:
        """Returns an item as it follows a term and "is": "the cat", "red"."""
        return filled(self.havings[item.category].value or BLANK, self.spoken(item))

    def predicate(self, item: GridItem) -> str:
        """Returns what is said of whoever goes with an item: "plays the drum", "is Ann"."""
        if self.is_a_name(item):
            return f"is {self.spoken(item)}"
        if self.has_a_verb(item):
            return filled(self.havings[item.category].says, self.spoken(item))
        return f"{GOES_WITH} {self.tag(item)}"

    def holder(self, item: GridItem) -> str:
        """Returns what whoever goes with an item is called: "Ann", "the person who plays the drum"."""
        topic = self.topics[item.category]
        if self.is_a_name(item):
            return self.spoken(item)
        if not self.has_a_verb(item):
            if self.havings[item.category].says or "“" in topic.noun:
                return f"the {self.noun} with {self.tag(item)}"
            return f"the {self.noun} whose {topic.noun} {topic.verb} {self.value(item)}"
        predicate = self.predicate(item)
        if self.is_a_role(item):
            return predicate.removeprefix("is ")
        if match := re.fullmatch(r"is (\d+) years? old", predicate):
            if self.are_people or self.noun == "one":
                return f"the {match[1]}-year-old"
            return f"the {match[1]}-year-old {self.noun}"
        if match := re.fullmatch(r"has ((?:the|an?|\W?\d\S*|\w+ \d+$)(?: .*)?)", predicate):
            return f"the {self.noun} with {match[1]}"
        verbs = "is" if topic.authors.says else "is|lives|sits"
        if match := re.fullmatch(rf"(?:{verbs}) ((?:in|on|at|from) .*)", predicate):
            return f"the {self.noun} {match[1]}"
        return f"the {self.noun} {'who' if self.are_people else 'that'} {predicate}"

    def term(self, category: int, item: GridItem, *, noun: str = "") -> str:
        """Returns the words for whichever item of a category goes with this one: "Ann’s pet"."""
        topic = self.topics[category]
        if item.category == category:
            return self.value(item)
        noun = noun or topic.noun
        if topic is self.names and topic.key_word in known.ANYONE:
            noun = "name"
        if possessive := self.possessive(item):
            return f"{possessive} {noun}"
        if self.is_a_name(item) or self.has_a_verb(item):
            return f"the {noun} {'for' if ' of ' in noun else 'of'} {self.holder(item)}"
        return f"the {noun} for {self.tag(item)}"

    def possessive(self, item: GridItem) -> str:
        """Returns "Ann’s" or "James’s". It is empty for what is no name, or may be a plural like "Rams"."""
        name = self.spoken(item)
        if not self.is_a_name(item) or re.search(r"[’']s$|[^\w.]$", name):
            return ""
        is_one = self.are_people or self.topics[item.category].key_word == "name"
        return f"{name}’s" if is_one or not re.search("[^su]s$", name) else ""

    def _unique_tags(self) -> list[str]:
        tags = [*map(self._short_tag, self.grid.items)]
        times_said = Counter(tag.casefold().removeprefix("the ") for tag in tags)
        for item, tag in zip(self.grid.items, tags.copy(), strict=True):
            core = tag.casefold().removeprefix("the ")
            is_only_its_name = core == item.name.casefold()
            is_shared = times_said[core] > 1 or (
                is_only_its_name and len(self.grid.items_called(item.name)) > 1
            )
            is_a_bare_number = not re.search(rf"[^\W\d]|[{CURRENCIES}%°]", core)
            if self.topics[item.category].kind == "time" and ":" in core:
                is_a_bare_number = False
            if (is_shared or is_a_bare_number) and not self.is_a_name(item):
                tags[item.id] = self._with_its_category(item)
        return tags

    def _short_tag(self, item: GridItem) -> str:
        """Returns an item with the words that stand around it in its phrase: "the red hat", "3 votes"."""
        topic, name = self.topics[item.category], self.spoken(item)
        if topic.key_word == "age" and topic.is_bare and topic.after == " years":
            return f"{topic.thing} {item.name}"
        says = self.havings[item.category].says
        around = re.search(r"(\b(?:the|an?) (\w+ )?)?\{\}( \w+$)?", says)
        if topic.kind == "counted":
            return filled(f"{BLANK} {topic.heading}", name)
        if not around or topic.kind == "measure":
            return name
        if around[1]:
            return f"the {around[2] or ''}{name}{around[3] or ''}"
        if topic.kind == "race" and topic.order:
            return f"{name.removesuffix(' place')} place"
        if topic.order and topic.order.unit == "places" and " " not in name and "“" not in topic.noun:
            return f"the {name} {topic.thing}"
        if says.endswith(f" by {BLANK}") and _are_common(topic):
            return f"the {name}"
        is_an_adjective = around[3] == " place" or item.name.lower() in known.COLORS
        return f"{name}{around[3] or ''}" if is_an_adjective else name

    def _with_its_category(self, item: GridItem) -> str:
        """Returns words such as "house 3" or "the start point Elm Hill"."""
        topic, name = self.topics[item.category], self.spoken(item)
        if "“" in topic.noun or topic.noun.startswith(("number for ", "number of ")):
            return f"{name} under {quoted(topic.category.name)}"
        if name.casefold().startswith(f"{topic.thing.casefold()} "):
            return name
        is_dated = topic.kind == "time" and topic.thing not in ("day", "week")
        is_a_label = topic.is_bare and name == item.name and not is_dated
        return f"{topic.thing} {name}" if is_a_label else f"the {topic.thing} {name}"

    def _having(self, topic: Topic) -> Having:
        if topic is self.names:
            return Having()
        if says := topic.authors.says:
            return Having(_with_verb(says), "")
        if is_a_verb(topic.heading):
            return Having(f"{topic.heading} {BLANK}", "")
        if topic.kind == "words" and not topic.order:
            return self._having_a_word(topic)
        return self._having_a_number(topic)

    @property
    def _has_houses(self) -> bool:
        """Says whether the rows are in numbered houses, and no heading says that it has their colors."""
        houses = [topic for topic in self.topics if topic.thing.startswith("house")]
        return len(houses) == 1 and houses[0].category.is_ordered

    def _having_a_word(self, topic: Topic) -> Having:
        word, items = topic.key_word, topic.category.items
        if "“" in topic.noun:
            return Having()
        if all(item.name.lower() in known.COLORS for item in items):
            thing = re.sub(r" ?\bcolou?r$", "", topic.thing)
            if self.are_people and (thing == "house" or (not thing and self._has_houses)):
                return Having(_IN_A_HOUSE, "")
            is_a_thing = thing and " of " not in thing and not thing.startswith("favo")
            # "Has the red shirt" must not be said by two categories.
            if is_a_thing and not any(other.thing == thing for other in self.topics if other is not topic):
                return Having(f"has the {BLANK} {thing}")
        is_shared = any(len(self.grid.items_called(item.name)) > 1 for item in items)
        if is_shared:
            return Having()
        if self.are_people and (says := _of_a_person(topic)):
            return Having(says, "" if word == "nationality" else BLANK)
        if not _are_common(topic):
            return Having()
        if topic.thing != word:
            are_things = re.sub(" (type|kind|breed)$", "", topic.thing).rpartition(" ")[2] in known.THINGS
            return Having(f"{GOES_WITH} the {BLANK}", "") if are_things else Having()
        if word in known.TRADES:
            return Having("is the {}", "")
        if word == "instrument" and self.are_people:
            return Having("plays the {}", "the {}")
        if word in known.BELONGINGS:
            return Having("has the {}", "the {}")
        return Having(f"{GOES_WITH} the {BLANK}", "the {}") if word in known.THINGS else Having()

    def _having_a_number(self, topic: Topic) -> Having:
        word, thing = topic.key_word, topic.thing
        if "“" in topic.noun:
            return Having()
        scale = self._guesses[topic.category.place]
        if topic.kind == "race" and scale.are_of_rows:
            return Having(_IN_A_PLACE, "")
        if topic.kind == "counted":
            return Having(f"{GOES_WITH if word in known.SPANS else 'has'} {BLANK} {topic.heading}", "")
        if word in known.NUMBERED and (topic.kind == "numbered" or (topic.order and topic.kind != "time")):
            place = f"{thing} {BLANK}" if topic.kind == "numbered" else f"the {BLANK} {thing}"
            if known.NUMBERED[word] == "with":
                return Having(f"has {place}", "")
            return Having(
                f"{verb_of_place(word, are_people=self.are_people)} {known.NUMBERED[word]} {place}", ""
            )
        if topic.kind != "measure":
            return Having()
        if scale.verb == "paid":
            return Having("paid {}", "")
        if not scale.are_of_rows:
            is_a_measure = word in known.MEASURES - known.PRICES or word == "time"
            return Having(f"has {article(thing)} {thing} of {BLANK}" if is_a_measure else "")
        if word == "age":
            return Having("is {}" if topic.category.after.endswith(" old") else "is {} old", "")
        return Having({"height": "is {} tall", "weight": "weighs {}"}.get(word, "costs {}"), "")


_IN_A_PLACE = "is in {} place"
_IN_A_HOUSE = "lives in the {} house"


@lru_cache(maxsize=64)
def voice_of(grid: LogicGrid) -> GridVoice:
    return GridVoice(grid)


def _with_verb(says: str) -> str:
    """Returns an author's phrase with a verb in front, if they left that out."""
    if re.match(r"(the|an?) ", says):
        return f"has {says}"
    return f"is {says}" if re.match(rf"({PREPOSITIONS}) |\S*\{{", says) else says


def _of_a_person(topic: Topic) -> str:
    """Returns the phrase for what someone drinks, smokes or is by birth, with or without capitals."""
    if topic.thing in ("drink", "beverage"):
        return "drinks {}"
    if topic.thing.removesuffix(" brand") in known.SMOKES:
        return "smokes {}"
    if topic.thing == "nationality":
        for form, says in ((_A_NATIONAL, "is the {}"), (_OF_A_NATION, "is {}")):
            if all(form.fullmatch(item.name) for item in topic.category.items):
                return says
    return ""


def _are_common(topic: Topic) -> bool:
    """Says whether the items are common nouns, which "the" can go before."""
    return all(
        item.name.islower() and not re.match(r"(an?|the|no|none)\b", item.name)
        for item in topic.category.items
    )


def _naming_topic(topics: list[Topic], noun: str) -> Topic | None:
    """Returns the topic whose items can stand for the rows, if there is one. People's names serve best."""
    for topic in topics:
        if topic.authors.says == BLANK:
            return topic
    words = [topic for topic in topics if topic.kind == "words" and not topic.authors.says]
    for topic in words:
        if topic.thing.lower() in (*known.ANYONE, "name", "first name"):
            return topic
    # In a script with no capitals, any word may be a name.
    proper = [
        topic
        for topic in words
        if not topic.order
        and not topic.category.is_ordered
        and not re.search("“| of ", topic.noun)
        and not any(item.name.islower() or item.name[0].isdigit() for item in topic.category.items)
    ]
    head = topics[0]
    noun = noun.rpartition(" ")[2].lower()
    are_people = noun in known.PEOPLE or any(topic.key_word in known.OF_PEOPLE for topic in topics)
    # Capitals are not enough, since brands and towns have them too.
    likely = [topic for topic in proper if topic.key_word not in known.DESCRIBING]
    choices = [
        *(topic for topic in words if topic.key_word in known.PEOPLE and (topic in proper or topic is head)),
        *(topic for topic in proper if topic.key_word == noun),
        *(topic for topic in proper if topic is head and topic.key_word in known.TITLES and not are_people),
        *(topic for topic in likely if topic is head and not (are_people and topic.key_word in known.THINGS)),
        *(topic for topic in likely if topic.key_word == "name" or _DOER.fullmatch(topic.key_word)),
        *(topic for topic in likely if topic.key_word in known.THINGS and not are_people),
        *(topic for topic in words if topic is head and topic.key_word in known.CREATURES and not are_people),
    ]
    return choices[0] if choices else None


def _row_noun(names: Topic | None, topics: list[Topic]) -> str:
    """Returns what one row is called. "The one" suits whatever the rows are."""
    if names and (names.key_word in known.ANYONE or names.thing in ("first name", "last name", "real name")):
        return "person"
    if names and names.key_word != "name" and "“" not in names.noun:
        return names.thing
    owner = re.sub(r"([’']s)? name$", "", names.thing) if names else ""
    if owner in known.PEOPLE | known.CREATURES:
        return owner
    return "person" if any(topic.key_word in known.OF_PEOPLE for topic in topics) else "one"
