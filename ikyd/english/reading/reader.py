"""This module reads a whole text, and keeps its likeliest meanings or says why it has none."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import islice, product

from ikyd.common.errors import IkydError
from ikyd.english.reading import slips
from ikyd.english.reading.lattice import Lattice
from ikyd.english.reading.meaning.finishing import finished
from ikyd.english.reading.meaning.senses import Description, all_of
from ikyd.english.reading.measures import in_the_decks_units, suits_its_units
from ikyd.english.reading.parsing import Budget, Tangled, parsed, rule_parser
from ikyd.english.reading.vocabulary.lexicon import Lexicon, fixed_table, lexicon_of
from ikyd.english.reading.words import Word, stem, words_of
from ikyd.rules import syntax as s
from ikyd.rules.answering import Answering
from ikyd.rules.binding import read_formula
from ikyd.rules.card_set import CardSet
from ikyd.rules.cards import Card
from ikyd.rules.grammar import MAX_LENGTH
from ikyd.rules.human_language import Understood, Unread

MOST_WORDS = 60
_MOST_READINGS = 3
# These bound the work on a text that has slips, or that can't be read.
_MOST_SLIPS = 4
_MOST_RESPELLINGS = 4
_MOST_PARTS_TRIED = 4
_MOST_PREVIOUS_CARDS = 40
# Our own sentences about vowels end with this remark.
_REMARK = re.compile(r"\s*Y is not a vowel here\.?\s*$", re.IGNORECASE)
_NEGATIONS = ("not", "no", "never", "non", "neither", "nor", "without", "except", "unless", "if", "¬", "only")
_JOINTS = ("and", "or", "but", ",", "with", "that", "is", "are", "has", "have", "&")
_SAID_OF_A_SUBJECT = (
    "is",
    "are",
    "has",
    "have",
    "must",
    "can",
    "=",
    "!=",
    "<",
    "<=",
    ">",
    ">=",
    "over",
    "under",
)
_NEVER_LAST = (*_NEGATIONS, *_JOINTS, "than", "then", "of", "by", "to", "from", "over", "under", "be")


def prepare_to_read() -> None:
    rule_parser()
    fixed_table()


@lru_cache(maxsize=512)
def understood(text: str, deck: CardSet) -> Understood:
    if len(text) > MAX_LENGTH:
        return Understood()
    formal = []
    with suppress(IkydError):
        formal.append(read_formula(text, deck))
    if formal and not _mixes_plain_words(text):
        return Understood(tuple(formal))
    words = _words(text, deck)
    if not 0 < len(words) <= MOST_WORDS:
        return Understood(tuple(formal))
    lexicon = lexicon_of(deck)
    budget = Budget()
    with suppress(Tangled):
        formulas = _distinct([*formal, *_readings(words, lexicon, budget)], deck)
        return Understood(formulas) if formulas else _respelled(words, lexicon, budget)
    return Understood(tuple(formal))


def _mixes_plain_words(text: str) -> bool:
    """Says whether a text of the rule language may mean something else in English: "not horns or spots"."""
    if not re.fullmatch(r"[\w\s]+", text):
        return False
    joins = [word for word in text.casefold().split() if word in ("not", "and", "or")]
    has_a_wide_not = "not" in joins and joins[joins.index("not") :] != ["not"] * joins.count("not")
    return has_a_wide_not or {"and", "or"} <= {*joins}


def _words(text: str, deck: CardSet) -> list[Word]:
    return in_the_decks_units(words_of(_REMARK.sub("", text)), deck)


def _readings(words: Sequence[Word], lexicon: Lexicon, budget: Budget) -> list[s.Formula]:
    """Returns what these very words can mean, with the likeliest first."""
    stems = tuple(stem(word.plain) for word in words)
    while stems and stems[-1] in ".?!":
        stems = stems[:-1]
    if stems in lexicon.own.titles:
        return [lexicon.own.titles[stems]]
    lattice = Lattice(words, lexicon)
    if lattice.uncovered:
        return []
    formulas: list[s.Formula] = []
    dearest = float("inf")
    for meaning, cost in sorted(parsed(lattice, budget).items(), key=lambda entry: entry[1]):
        assert isinstance(meaning, Description)
        if cost >= dearest:
            break
        if meaning.kind != "head":
            # Bare descriptions that no card can have together were not meant to go together.
            may_clash = meaning.kind in ("clause", "case")
            deck = lexicon.facts.deck
            formulas += [
                formula
                for formula in finished(lexicon.facts, meaning.trait)
                if suits_its_units(formula, lattice.measured) and (may_clash or not _clashes(formula, deck))
            ]
        if formulas:
            dearest = min(dearest, cost + 0.95)
    return formulas


def _clashes(formula: s.Formula, deck: CardSet) -> bool:
    """Says whether a formula is an "and" of parts that some card fits, but no card fits together."""
    if not isinstance(formula, s.And):
        return False
    previous_cards = _previous_cards([formula], deck)

    def takes_any(part: s.Formula) -> bool:
        answering = Answering(part, deck.sorter, deck.known)
        return any(answering.after(previous).yes for previous in previous_cards)

    return not takes_any(formula) and not takes_any(all_of(filter(takes_any, formula.parts)))


def _distinct(formulas: Sequence[s.Formula], deck: CardSet) -> tuple[s.Formula, ...]:
    """Returns the formulas that differ on some card. One that takes all or none is the last resort."""
    formulas = [*dict.fromkeys(formulas)]
    if len(formulas) < 2:
        return tuple(formulas)
    previous_cards = _previous_cards(formulas, deck)
    by_answers: dict[object, s.Formula] = {}
    pointless = []
    for formula in formulas:
        answering = Answering(formula, deck.sorter, deck.known)
        answers = [*map(answering.after, previous_cards)]
        if any(yes for yes, _no in answers) and any(no for _yes, no in answers):
            by_answers.setdefault(tuple(answers), formula)
        else:
            pointless.append(formula)
    return tuple(by_answers.values())[:_MOST_READINGS] or (pointless[0],)


def _previous_cards(formulas: Sequence[s.Formula], deck: CardSet) -> Sequence[Card | None]:
    """Returns previous cards of the kinds that the formulas can tell apart, or a spread of them."""
    columns = {cell.column for formula in formulas for cell in s.cells(formula) if cell.previous}
    if not columns:
        return [None]
    cards = [*{tuple(card.cells[name] for name in columns): card for card in deck}.values()]
    return cards[:: 1 + len(cards) // _MOST_PREVIOUS_CARDS]


def _respelled(words: Sequence[Word], lexicon: Lexicon, budget: Budget) -> Understood:
    """Returns what the words mean once their slips are corrected. Rival corrections give a choice."""
    formulas: list[s.Formula] = []
    corrections: dict[tuple[str, str], None] = {}
    for changes in islice(_respellings(words, lexicon), _MOST_RESPELLINGS):
        respelled = []
        for at, word in enumerate(words):
            respelled += words_of(changes[at]) if at in changes else [word]
        distinct = _distinct([*formulas, *_readings(respelled, lexicon, budget)], lexicon.facts.deck)
        if len(distinct) > len(formulas):
            formulas = [*distinct]
            corrections |= dict.fromkeys((words[at].typed, meant) for at, meant in changes.items())
    return Understood(tuple(formulas), tuple(corrections))


def _respellings(words: Sequence[Word], lexicon: Lexicon) -> Iterator[dict[int, str]]:
    """Yields ways to correct the slips, each as the word to put at each place."""
    uncovered = Lattice(words, lexicon).uncovered
    unknown = [at for at in uncovered if not lexicon.knows(words[at].plain)]
    if len(unknown) > _MOST_SLIPS:
        return
    candidates = {
        at: slips.sound_alike(words[at].plain, lexicon.spellings)
        or slips.corrections(words[at].plain, lexicon.spellings)
        for at in unknown
    }
    if unknown:
        yield from (dict(zip(candidates, chosen, strict=True)) for chosen in product(*candidates.values()))
        return
    for at, word in enumerate(words):
        yield from ({at: meant} for meant in slips.sound_alike(word.plain, lexicon.spellings))


def unread(text: str, deck: CardSet) -> Unread:
    words = _words(text[:MAX_LENGTH], deck)
    if len(text) > MAX_LENGTH or len(words) > MOST_WORDS:
        return Unread("too long")
    if not words:
        return Unread("unfinished", text.strip())
    lexicon = lexicon_of(deck)
    try:
        return _why_unread(_with_sure_corrections(words, lexicon), lexicon, Budget())
    except Tangled:
        return Unread("too long")


def _with_sure_corrections(words: Sequence[Word], lexicon: Lexicon) -> list[Word]:
    """Returns the words with their slips corrected, so that a slip is not blamed for another word's fault."""
    corrected = [*words]
    for at in Lattice(words, lexicon).uncovered[:_MOST_SLIPS]:
        word = words[at]
        meant = [] if lexicon.knows(word.plain) else slips.corrections(word.plain, lexicon.spellings)
        if meant and " " not in meant[0]:
            corrected[at] = word._replace(plain=meant[0])
    return corrected


def _why_unread(words: Sequence[Word], lexicon: Lexicon, budget: Budget) -> Unread:
    lattice = Lattice(words, lexicon)
    if uncovered := lattice.uncovered:
        strangers = [at for at in uncovered if not lexicon.knows(words[at].plain)]
        blamed = (strangers or uncovered)[0]
        near = lexicon.own.nearest.get(stem(words[blamed].plain))
        is_plain = len(uncovered) == 1 and not any(word.plain in (*_NEGATIONS, "or", "and") for word in words)
        part = near if near and is_plain else _around(words, uncovered, lexicon, budget)
        return Unread("unknown", words[blamed].typed, part)
    length, part = _longest_beginning(words[:-1], lexicon, budget)
    is_only_a_condition = words[0].plain == "if" and not any(word.plain in ("then", ",") for word in words)
    if words[-1].plain in _NEVER_LAST or is_only_a_condition:
        return Unread("unfinished", words[-1].typed, part)
    if part is None and not any(word.plain in _NEGATIONS for word in words):
        # In "does it have 2 horns", the horns are understood, and the fault is with the word before them.
        for start in range(max(1, len(words) - 2), len(words)):
            ending = _distinct(_readings(words[start:], lexicon, budget), lexicon.facts.deck)
            if len(ending) == 1 and words[start - 1].plain not in _JOINTS:
                return Unread("misplaced", words[start - 1].typed, ending[0])
    # The fault is with the first word after the part that has a meaning of its own.
    later = [word for word in words[length:] if word.plain not in _JOINTS]
    return Unread("misplaced", (later[0] if part and later else words[-1]).typed, part)


def _longest_beginning(
    words: Sequence[Word], lexicon: Lexicon, budget: Budget
) -> tuple[int, s.Formula | None]:
    """Returns the length and the meaning of the longest beginning that has just one meaning."""
    ends = [end for end in range(len(words), 0, -1) if words[end - 1].plain not in (*_JOINTS, *_NEGATIONS)]
    for end in ends[:_MOST_PARTS_TRIED]:
        formulas = _distinct(_readings(words[:end], lexicon, budget), lexicon.facts.deck)
        if len(formulas) == 1 and not isinstance(formulas[0], s.Always):
            return end, formulas[0]
    return 0, None


def _around(
    words: Sequence[Word], unknown: Sequence[int], lexicon: Lexicon, budget: Budget
) -> s.Formula | None:
    """Returns what is said before the first unknown word, and after the last, unless that is denied."""
    before, after = words[: unknown[0]], words[unknown[-1] + 1 :]
    parts = [_longest_beginning(before, lexicon, budget)[1]]
    is_denied = any(word.plain in (*_NEGATIONS, "or") for word in (*words[: unknown[-1]], *after[:1]))
    # In "cuteness is over 3", what follows is said of the unknown word, and not of the card.
    is_a_subject = bool(after) and after[0].plain in _SAID_OF_A_SUBJECT
    if not (is_denied or is_a_subject):
        while after and after[0].plain in ("and", "but", ",", "one"):
            after = after[1:]
        parts.append(_longest_beginning(after, lexicon, budget)[1])
    known = [part for part in parts if part]
    return all_of(known) if known else None


def point_the_same_way(one: str, other: str) -> bool:
    """Says whether two texts agree in the words that turn a rule into its opposite."""
    turning = (*_NEGATIONS, "more", "less", "over", "under", "up", "down", "higher", "lower")

    def turns(text: str) -> list[str]:
        return [word.plain for word in words_of(text) if word.plain in turning]

    return turns(one) == turns(other)
