"""This module knows which way a word such as "older" or "ahead" runs, on each kind of scale."""

from dataclasses import dataclass
from typing import NamedTuple

# What it costs to read a word the other way round, if it is only usual or only a guess. A sure one never is.
_COST_OF_TURNING = {"!": None, "": 2.0, "?": 0.5}


class WordWay(NamedTuple):
    # This is 1 if the word means a larger amount, and -1 if it means a smaller.
    sign: int
    cost_of_turning: float | None


GUESSED, USUAL = WordWay(1, _COST_OF_TURNING["?"]), WordWay(1, _COST_OF_TURNING[""])


@dataclass(frozen=True, eq=False)
class WordFamily:
    """A family has some words that run one way, and their opposites."""

    name: str
    # The kinds of scale that it suits, the best first, with the way that its first words run on each.
    ways: dict[str, WordWay]
    elsewhere: WordWay = GUESSED


class Sense(NamedTuple):
    family: WordFamily
    # This is 1 for one of the family's first words, and -1 for one of their opposites.
    sign: int

    @property
    def opposite(self) -> "Sense":
        return Sense(self.family, -self.sign)


# Each line has some words, their opposites, and their ways. "+!" surely means more, "+" usually does, and
# "+?" is a guess. The way that has no kind is for any other scale.
_TABLE = """
more greater exceeds exceeded surpassed outsold outspent outbid outnumbered | less fewer lesser |
    money+! size+! weight+! length+! duration+! letters+! share+! speed+! temperature+! age+! +!
higher | lower | floor+! height+! rank-? money+! size+! grade+! temperature+! share+! speed+! weight+!
    depth-? length+! age+! position+? +!
above over atop up upstairs uphill | below under beneath underneath down downstairs downhill | floor+!
    height+! rank-? position+? grade+ depth-? money+! age+! length+ weight+! size+! temperature+! +?
after later following follows followed follow succeeds | before earlier sooner prior preceding precedes
    preceded precede | time+! ago-! rank+! position+ alphabet+! grade+ age-? duration+? +
older elder senior predates predated | younger newer junior recent recently | age+! ago+! time-
    grade+ duration+ +?
taller | shorter | height+! length+! duration+! letters+! size+! floor+ +
longer lengthier outlasted outlived | briefer | length+! duration+! letters+! height+! size+! age+ time-? +
wider broader thicker deeper | narrower thinner shallower slimmer | length+! size+! height+? +
bigger larger roomier spacious | smaller tinier littler | size+! length+! height+! weight+! money+! share+!
    letters+! duration+! grade+ +!
heavier fatter massive outweighs outweighed | lighter | weight+! size+ +
pricier costlier dearer richer wealthier expensive costly valuable | cheaper poorer affordable | money+! +
faster quicker speedier quickly outran outpaced | slower slowly | speed+! duration- rank- time- +?
hotter warmer | colder cooler chillier | temperature+! +
farther further distant | closer nearer | height+? length+ position+? +?
behind back trails trailed | ahead front leads | rank+! position+ time+ duration+? grade-? -?
better beat beats defeated outranks outranked outscored outdid | worse | rank-! merit+! duration-? grade+? +?
right | left | position+ rank+ +
east | west | position+? +?
north | south | position+? +?
downstream | upstream | position+? +?
louder stronger harder brighter steeper spicier sweeter busier wetter saltier rougher tougher denser |
    quieter weaker softer easier dimmer milder gentler flatter fainter duller blander drier smoother | +?
"""
_IRREGULAR_SUPERLATIVES = {
    "most": "more", "fewest": "fewer", "least": "less", "best": "better", "worst": "worse", "first": "before",
    "last": "after", "leftmost": "left", "rightmost": "right", "top": "above", "topmost": "above",
    "bottom": "below", "front": "front", "back": "back", "won": "better", "winner": "better",
    "wins": "better",
}  # fmt: skip
_PLAIN_FORMS = {"many": "more", "much": "more", "few": "fewer", "far": "farther", "well": "better"}


def _senses() -> dict[str, Sense]:
    senses: dict[str, Sense] = {}
    for line in _TABLE.replace("\n    ", " ").strip().splitlines():
        ups, downs, kinds = (part.split() for part in line.split("|"))
        ways = {}
        for entry in kinds:
            kind, sign, sureness = entry.partition("+" if "+" in entry else "-")
            ways[kind] = WordWay(int(f"{sign}1"), _COST_OF_TURNING[sureness])
        elsewhere = ways.pop("")
        family = WordFamily(ups[0], ways, elsewhere)
        senses |= dict.fromkeys(ups, Sense(family, 1)) | dict.fromkeys(downs, Sense(family, -1))
    return senses


SENSES = _senses()


def sense_of(word: str) -> Sense:
    """Returns a comparing word's sense. One that we don't know has a family of its own."""
    return SENSES.get(word) or Sense(WordFamily(word, {}), 1)


def sense_of_plain(word: str) -> Sense:
    """Returns the sense of a word such as "old", as in "twice as old"."""
    forms = (_PLAIN_FORMS.get(word), f"{word}er", f"{word}r", f"{word}{word[-1]}er", f"{word[:-1]}ier")
    return next((SENSES[form] for form in forms if form in SENSES), sense_of(word))


def sense_of_superlative(word: str) -> Sense | None:
    if word in _IRREGULAR_SUPERLATIVES:
        return SENSES[_IRREGULAR_SUPERLATIVES[word]]
    return SENSES.get(f"{word[:-2]}r") if word.endswith("est") else None
