"""These puzzles ask whether arguments of all, some and none are valid.

Every form here has the same verdict with existential import as without it. A form is written as in the
textbooks: "SaP" is "all S are P", and e, i and o are "no", "some" and "some are not". A term after "-" is
"non-", x is one named person, and the last sentence is the conclusion.
"""

import re
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import permutations
from random import Random
from typing import NamedTuple

from ikyd.common.chance import shuffled
from ikyd.common.translation import N_, _
from ikyd.rules.logic.form import ArgumentForm
from ikyd.teaching.puzzles.logic.twins import QUESTIONS, LogicLevel, Twins, drawn_forms
from ikyd.teaching.steps import AnyStep
from ikyd.teaching.steps.logic.shade import Shade
from ikyd.teaching.steps.logic.valid import Valid

# Twins have the same words of quantity. They are paired so that a term's place says little, too.
_ALL_AND_NO = (
    Twins("MaP, SaM, SaP", "PaM, SaM, SaP"),
    Twins("MaP, SaM, SaP", "MaP, MaS, SaP"),
    Twins("MeP, SaM, SeP", "PeM, MaS, SeP"),
    Twins("PeM, SaM, SeP", "MaP, SeM, SeP"),
    Twins("PaM, SeM, SeP", "MaP, SeM, SeP"),
    Twins("PaM, MeS, SeP", "MaP, SeM, SeP"),
    Twins("PaM, MeS, SeP", "PeM, MaS, SeP"),
)
_SOME = (
    Twins("MaP, SiM, SiP", "MiP, SaM, SiP"),
    Twins("MaP, MiS, SiP", "PaM, MiS, SiP"),
    Twins("MiP, MaS, SiP", "PaM, SiM, SiP"),
    Twins("PiM, MaS, SiP", "PiM, SaM, SiP"),
    Twins("MeP, SiM, SoP", "MiP, MeS, SoP"),
    Twins("PeM, SiM, SoP", "PiM, MeS, SoP"),
    Twins("PeM, MiS, SoP", "PiM, MeS, SoP"),
    Twins("PaM, SoM, SoP", "MaP, SoM, SoP"),
    Twins("MoP, MaS, SoP", "MoP, SaM, SoP"),
)
_NAMES_AND_NONS = (
    Twins("SaM, MaP, xaS, xaP", "SaM, PaM, xaS, xaP"),
    Twins("SaM, MeP, xaS, xeP", "MaS, MeP, xaS, xeP"),
    Twins("SaM, PaS, xeM, xeP", "MaS, PaS, xeM, xeP"),
    Twins("MaP, xaM, xaS, SiP", "PaM, xaM, xaS, SiP"),
    Twins("-MaP, SeM, SaP", "-MeP, SaM, SaP"),
    Twins("-MeP, SeM, SeP", "-PeM, SeM, SeP"),
    Twins("-Pa-M, SiM, SiP", "-Ma-P, SiM, SiP"),
    Twins("-MaP, SoM, SiP", "-MaP, MoS, SiP"),
)
# A long chain is hard enough to follow without "non-".
_SORITES = (
    Twins("AaB, BaC, CaD, AaD", "AaB, CaB, CaD, AaD"),
    Twins("AaB, BaC, DeC, AeD", "AaB, CaB, DeC, AeD"),
    Twins("AiB, BaC, DeC, AoD", "AiB, CaB, DeC, AoD"),
    Twins("AoB, CaB, DaC, AoD", "AoB, BaC, DaC, AoD"),
    Twins("AaB, CeB, DaC, AeD", "AaB, CeB, CaD, AeD"),
    Twins("BiA, BaC, CaD, AiD", "BiA, CaB, CaD, AiD"),
    Twins("AaB, BaC, CeD, EaD, AeE", "AaB, CaB, CeD, EaD, AeE"),
    Twins("BiA, BaC, CaD, DaE, AiE", "BiA, BaC, DaC, DaE, AiE"),
    Twins("AaB, BeC, DaC, EiD, EoA", "AaB, BeC, CaD, EiD, EoA"),
)

# Anyone could be any of a crowd's things, so that common sense settles nothing. Each takes a plain "s".
_CROWDS = (
    "singers skaters bakers poets climbers drummers gamers painters",
    "pirates cooks swimmers fiddlers smugglers divers sailors storytellers",
    "knights archers wizards jugglers riders jesters dancers scholars",
    "pilots robots engineers botanists miners explorers medics inventors",
    "farmers beekeepers runners twins cyclists potters campers musicians",
    "detectives actors athletes magicians reporters surfers collectors vegetarians",
)
_PEOPLE = ("Amir", "Bea", "Chen", "Dara", "Farah", "Hugo", "Imani", "Kofi", "Lena", "Mei", "Noah", "Zoe")
_ABOUT_NOUNS = {
    "a": "All {} are {}.",
    "e": "No {} are {}.",
    "i": "Some {} are {}.",
    "o": "Some {} are not {}.",
}

_BELIEVABLE = N_("In real life, every sentence is true. Why is that not enough to make it valid?")
_ABSURD = N_("The conclusion is absurd, and yet it follows. Which premise is false in real life?")


class TermPattern(NamedTuple):
    """This is one sentence of a form, such as "-MaP"."""

    subject: str
    quantity: str
    predicate: str


class Taxonomy(NamedTuple):
    """Each path goes from a wide class to a narrow one. Some but not all of each class are `across`."""

    across: str
    paths: tuple[str, ...]

    @property
    def wider(self) -> dict[str, list[str]]:
        """Returns each class, with the classes that it is a part of."""
        paths = [path.split() for path in self.paths]
        return {self.across: []} | {term: path[:at] for path in paths for at, term in enumerate(path)}


_TAXONOMIES = (
    Taxonomy("pets", ("mammals rodents rats", "mammals rabbits", "reptiles snakes pythons", "birds parrots")),
    Taxonomy("antiques", ("vehicles boats canoes", "vehicles cars", "instruments drums bongos", "teapots")),
    Taxonomy(
        "gifts", ("plants flowers tulips", "plants ferns", "books dictionaries", "garments hats berets")
    ),
    Taxonomy(
        "landmarks", ("buildings towers skyscrapers", "buildings barns", "mountains", "plants trees oaks")
    ),
)


def _patterns(form: str) -> list[TermPattern]:
    return [TermPattern(*re.split("([aeio])", sentence)) for sentence in form.split(", ")]


def _argument(sentences: Sequence[str], chance: Random) -> ArgumentForm:
    return ArgumentForm([*shuffled(sentences[:-1], chance)], sentences[-1])


def _about_nouns(pattern: TermPattern, nouns: Mapping[str, str]) -> str:
    subject, quantity, predicate = pattern
    if subject == "x":
        one = nouns[predicate].removesuffix("s")
        article = "an" if one[0] in "aeiou" else "a"
        return f"{nouns[subject]} is {'' if quantity == 'a' else 'not '}{article} {one}."
    terms = (
        f"non-{nouns[term[1:]]}" if term.startswith("-") else nouns[term] for term in (subject, predicate)
    )
    return _ABOUT_NOUNS[quantity].format(*terms)


def _shaded(pairs: Sequence[Twins], chance: Random) -> list[AnyStep]:
    """Returns arguments to draw and then to judge. A diagram can't be guessed, so there is one fewer."""
    count = QUESTIONS - 1
    steps: list[AnyStep] = []
    for form, crowd in zip(drawn_forms(pairs, chance, count), chance.sample(_CROWDS, count), strict=True):
        nouns = dict(zip("SMP", chance.sample(crowd.split(), 3), strict=True), x=chance.choice(_PEOPLE))
        sentences = [_about_nouns(pattern, nouns) for pattern in _patterns(form)]
        steps += [Shade(argument=_argument(sentences, chance)), Valid()]
    return steps


def _real_terms(form: str, taxonomy: Taxonomy, chance: Random, *, is_absurd: bool) -> dict[str, str]:
    """Returns terms that make every sentence plainly true, or else one premise and the conclusion absurd."""
    wider, patterns = taxonomy.wider, _patterns(form)

    def truth(subject: str, quantity: str, predicate: str) -> bool | None:
        """Returns None for a sentence that is true but misleading, or false but not absurd."""
        if predicate in wider[subject]:
            return {"a": True, "e": False, "o": False}.get(quantity)
        if subject in wider[predicate] or taxonomy.across in (subject, predicate):
            return {"i": True, "o": True}.get(quantity)
        return {"e": True, "a": False, "i": False}.get(quantity)

    wanted = ([True, False, False], [False, True, False]) if is_absurd else ([True, True, True],)
    choices = (dict(zip("SMP", three, strict=True)) for three in permutations(shuffled(wider, chance), 3))
    return next(
        terms
        for terms in choices
        if [truth(terms[one.subject], one.quantity, terms[one.predicate]) for one in patterns] in wanted
    )


def _against_belief(chance: Random) -> list[AnyStep]:
    """Returns arguments about real things. If belief always misled, a student need only go against it."""
    pairs = (*_ALL_AND_NO, *_SOME)
    steps: list[AnyStep] = []
    for form, taxonomy in zip(drawn_forms(pairs, chance), chance.sample(_TAXONOMIES, QUESTIONS), strict=True):
        is_valid = any(form == twins.yes for twins in pairs)
        is_absurd = chance.random() < 0.5
        nouns = _real_terms(form, taxonomy, chance, is_absurd=is_absurd)
        sentences = [_about_nouns(pattern, nouns) for pattern in _patterns(form)]
        talk = {(True, True): _ABSURD, (False, False): _BELIEVABLE}.get((is_valid, is_absurd), "")
        steps.append(Valid(argument=_argument(sentences, chance), talk=talk))
    return steps


def _sorites(chance: Random) -> list[AnyStep]:
    steps: list[AnyStep] = []
    for form, crowd in zip(drawn_forms(_SORITES, chance), chance.sample(_CROWDS, QUESTIONS), strict=True):
        nouns = dict(zip("ABCDE", chance.sample(crowd.split(), 5), strict=True))
        sentences = [_about_nouns(pattern, nouns) for pattern in _patterns(form)]
        steps.append(Valid(argument=_argument(sentences, chance)))
    return steps


SYLLOGISM_LEVELS = {
    1: LogicLevel(_("“All” and “no”"), partial(_shaded, _ALL_AND_NO)),
    2: LogicLevel(_("“Some” and “some are not”"), partial(_shaded, _SOME)),
    3: LogicLevel(_("Names and “non-”"), partial(_shaded, _NAMES_AND_NONS)),
    4: LogicLevel(_("Believable or absurd"), _against_belief),
    5: LogicLevel(_("Long chains"), _sorites),
}
