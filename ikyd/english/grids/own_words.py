"""This module takes a pasted puzzle's verbs from its own clues, for the sentences that we add to it.

A phrase is taken only where it is plainly said of a row. "The dog that graduated in May" gives none if the
rows are called by their officers' names.
"""

import re
from collections import Counter
from collections.abc import Sequence

import msgspec

from ikyd.english.grids import vocabulary as known
from ikyd.english.grids.inflection import denial, is_a_past, singular
from ikyd.english.grids.topics import Topic
from ikyd.english.grids.voice import GOES_WITH, GridVoice, voice_of
from ikyd.rules.grids.form import BLANK, GridForm
from ikyd.rules.grids.grid import grid_of

_PLACING = "in|on|at|to|from|with|for"
# These match the words just before an item: "the sailor who finished in", "the sailor in the".
_RELATIVE = re.compile(
    rf"\b(?P<head>\w+) (?P<who>who|that) (?P<verb>(?:is|was) (?:\w+ing|born)|[a-z]+)"
    rf"(?P<place> (?:{_PLACING}))?(?P<article> (?:the|an?))? $"
)
_PLACED = re.compile(r"\b[Tt]he (?P<head>\w+)(?P<place> (?:in|from))(?P<article> the)? $")
# One of these after an item shows that its phrase has ended.
_NEXT_WORDS = re.compile(r"is|was|has|had|will|or|nor|and|\w+n[’']t")


def with_own_words(form: GridForm, clues: Sequence[str]) -> GridForm:
    """Returns the form with a phrase for each category whose clues safely give one."""
    voice = voice_of(grid_of(form))
    wording = {}
    for topic in voice.topics:
        is_shared = any(len(voice.grid.items_called(item.name)) > 1 for item in topic.category.items)
        if topic is not voice.names and not is_shared and (says := _phrase(voice, topic, clues)):
            wording[topic.category.name] = says
    return msgspec.structs.replace(form, wording=wording | form.wording)


def _phrase(voice: GridVoice, topic: Topic, clues: Sequence[str]) -> str:
    uses = _uses(topic, clues)
    are_common = all(item.name.islower() and item.amount is None for item in topic.category.items)
    phrases = Counter(
        (verb, article, after) for before, after in uses for verb, article in _verbs(voice, before)
    )
    has_a_verb = voice.has_a_verb(topic.category.items[0])
    for (verb, article, after), times in phrases.most_common():
        # "The Netherlands" and "France" take the same verb, but not the same article.
        is_even = all(its == article for one, its, _after in phrases if one == verb)
        suits_all = not article or are_common or times > 1
        # Our own "is 7 years old" is better than a bare "is 7".
        is_better = not has_a_verb or verb.split()[0] not in ("is", "was", "has", "had") or "ing " in verb
        if is_even and suits_all and is_better:
            return f"{verb}{article} {BLANK}{after}"
    has_the = [bool(re.search(r"\b(the|an?) $", before.lower())) for before, after in uses if not after]
    if are_common and not has_a_verb and has_the and all(has_the):
        return f"{GOES_WITH} the {BLANK}"
    return ""


def _uses(topic: Topic, clues: Sequence[str]) -> list[tuple[str, str]]:
    """Returns, wherever an item ends a phrase, the text before it, and any unit or heading that follows."""
    names = "|".join(re.escape(item.name) for item in topic.category.items)
    own_words = {*map(singular, f"{topic.heading} {topic.after} place house".split())}
    uses = []
    for clue in clues:
        for match in re.finditer(rf"(?<![\w$-])(?:{names})(?=[.,;]?(?: |$))", clue):
            first, second, *_rest = [*re.findall(r"[\w’']+|\S", clue[match.end() :]), ".", "."]
            after, following = (f" {first}", second) if singular(first) in own_words else ("", first)
            # The "1 vote" of one item would not do for the others.
            is_of_one = after and match[0] == "1"
            if not is_of_one and (
                following in ".,;" or _NEXT_WORDS.fullmatch(following) or is_a_past(following)
            ):
                uses.append((clue[: match.start()], after))
    return uses


def _verbs(voice: GridVoice, before: str) -> list[tuple[str, str]]:
    """Returns the verb and the article with which a text ends, if they are said of a row."""
    if match := _RELATIVE.search(before):
        verb, is_someone = match["verb"], match["who"] == "who"
    elif match := _PLACED.search(before):
        verb, is_someone = "is", False
    else:
        return []
    head = match["head"].lower()
    peoples = [topic for topic in voice.topics if topic.key_word in known.PEOPLE | {"name"}]
    # Among students and their teachers, "the person who" could be either.
    is_the_only_person = peoples == [voice.names] and (is_someone or head in known.ANYONE)
    is_of_a_row = head == voice.noun != "one" or (is_the_only_person and head in known.PEOPLE)
    verb += match["place"] or ""
    if not is_of_a_row or not denial(verb) or verb in ("is", "was"):
        return []
    return [(verb, (match["article"] or "").replace(" an", " a"))]
