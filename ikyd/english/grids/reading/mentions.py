"""This module weighs each place where a clue may name an item: which item it is, and whether it is one."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from ikyd.common.translation import _, quoted
from ikyd.english.grids.reading.choices import doubted
from ikyd.english.grids.reading.directions import SENSES, sense_of_superlative
from ikyd.english.grids.reading.likeness import Likeness, singulars
from ikyd.english.grids.reading.markers import is_an_amount
from ikyd.english.grids.reading.matching import ItemMatcher, ItemRun
from ikyd.english.grids.reading.setting import PuzzleSetting
from ikyd.english.grids.reading.tokens import Lexeme, words
from ikyd.english.grids.reading.vocabulary import (
    ALARMS,
    COMMON_VERBS,
    DETERMINERS,
    FUNCTION_WORDS,
    JOINTS,
    NEGATIONS,
    PEOPLE,
    POSSESSIVES,
    RELATIVES,
)
from ikyd.rules.grids.drafts import ClueCandidate

NO_ITEM = -1


class ItemMention(NamedTuple):
    start: int
    end: int
    # Each item that these tokens could name, or NO_ITEM, with what it costs to read them so.
    options: list[tuple[int, ClueCandidate]]


def is_a_pronoun(tokens: Sequence[Lexeme], at: int) -> bool:
    """Says whether the token is a "one" that counts nothing, as in "the one with" and ", one is"."""
    if tokens[at].text.casefold() != "one":
        return False
    before = tokens[at - 1].key if at else ","
    after = tokens[at + 1].key if at + 1 < len(tokens) else "."
    if before in (",", ":", ";", ".") or after in ("of", "another", "end"):
        return not is_an_amount(tokens, at)
    if before in words("no the each any every which that this"):
        return (
            after in FUNCTION_WORDS | COMMON_VERBS
            or after.endswith(("ed", "ing", "en"))
            or not after.isalpha()
        )
    return False


class MentionFinder:
    """It looks through all the clues first, to learn which words stand beside each category's items."""

    def __init__(self, setting: PuzzleSetting, clues: Sequence[list[Lexeme]]) -> None:
        self.setting = setting
        matcher = ItemMatcher(setting)
        self._groups = [self._grouped(tokens, matcher.runs(tokens)) for tokens in clues]
        self._clues = clues
        self._company: defaultdict[str, set[int]] = defaultdict(set)
        for tokens, groups in zip(clues, self._groups, strict=True):
            for first, *others in groups:
                if not others and first.likeness <= Likeness.PLURAL and not is_an_amount(tokens, first.start):
                    for word in _company(tokens, first):
                        self._company[word].add(setting.category_of(first.item))

    def mentions(self, clue: int) -> list[ItemMention]:
        tokens = self._clues[clue]
        return [self._mention(tokens, runs) for runs in self._groups[clue]]

    def _grouped(self, tokens: Sequence[Lexeme], runs: list[ItemRun]) -> list[list[ItemRun]]:
        """Returns the best runs that don't overlap, each with any others that cover the same tokens."""
        groups: dict[tuple[int, int], dict[int, ItemRun]] = {}
        taken: set[int] = set()

        def rank(run: ItemRun) -> tuple[bool, int, int, bool, int]:
            is_rough = run.likeness > Likeness.PLURAL and not (run.is_whole and run.end - run.start > 1)
            return (
                is_rough,
                run.start - run.end,
                max(run.likeness, Likeness.PLURAL),
                not run.is_whole,
                run.start,
            )

        for run in sorted(runs, key=rank):
            places = range(run.start, run.end)
            if len(places) == 1 and self._is_no_name(tokens, run):
                continue
            if group := groups.get((run.start, run.end)):
                if rank(run)[:3] == rank(next(iter(group.values())))[:3]:
                    group.setdefault(run.item, run)
            elif taken.isdisjoint(places):
                groups[run.start, run.end] = {run.item: run}
                taken.update(places)
        return [[*group.values()] for _span, group in sorted(groups.items())]

    def _is_no_name(self, tokens: Sequence[Lexeme], run: ItemRun) -> bool:
        token = tokens[run.start]
        if token.is_a_number:
            return is_a_pronoun(tokens, run.start) or (
                is_glued(tokens, run.start) and not self._is_cued(tokens, run)
            )
        known = self.setting.grid.items[run.item].name
        is_of_another_case = token.key in FUNCTION_WORDS and known[:1].isupper() and not token.is_capitalized
        return is_of_another_case and any(other.is_capitalized for other in tokens)

    def _is_cued(self, tokens: Sequence[Lexeme], run: ItemRun) -> bool:
        before = [token.key for token in tokens[max(run.start - 1, 0) : run.start]]
        return self.setting.is_named_by(self.setting.category_of(run.item), before)

    def _mention(self, tokens: Sequence[Lexeme], runs: list[ItemRun]) -> ItemMention:
        scores = [self._score(tokens, run) if runs[1:] else 0 for run in runs]
        likeliest = runs[scores.index(max(scores))]
        options = [
            (run.item, self._taking(tokens, run) + ClueCandidate(cost=min((max(scores) - score) * 0.6, 2)))
            for run, score in zip(runs, scores, strict=True)
        ]
        return ItemMention(
            runs[0].start, runs[0].end, [*options, (NO_ITEM, self._passing(tokens, likeliest))]
        )

    def _taking(self, tokens: Sequence[Lexeme], run: ItemRun) -> ClueCandidate:
        """Returns what it costs to read some tokens as an item."""
        token = tokens[run.start]
        if run.likeness == Likeness.FAINT:
            name = self.setting.grid.items[run.item].name
            doubt = _("We took {word} for {item}.").format(word=quoted(token.text), item=quoted(name))
            return doubted(doubt, 2.5)
        if token.is_a_number and is_an_amount(tokens, run.start) and not self._is_cued(tokens, run):
            return ClueCandidate(cost=2)
        # "Her first pet" is not in house 1, but "Ann's first" may be a prize.
        is_owned = token.kind == "ordinal" and tokens[run.start - 1].key in POSSESSIVES
        if is_owned and not any(known.kind == "ordinal" for known in self.setting.spellings[run.item]):
            return ClueCandidate(cost=1.5)
        if _is_a_head_count(tokens, run.start) and not self._is_cued(tokens, run):
            return ClueCandidate(cost=2)
        if token.text.casefold() == "one" and not self._is_cued(tokens, run):
            return ClueCandidate(cost=0.3 if tokens[run.start - 1].key in COMMON_VERBS else 0.8)
        if run.is_whole or token.is_a_number or token.is_capitalized:
            return ClueCandidate(cost=0 if run.likeness <= Likeness.PLURAL else 0.3)
        return ClueCandidate(cost=0.6)

    def _passing(self, tokens: Sequence[Lexeme], run: ItemRun) -> ClueCandidate:
        """Returns what it costs to read some tokens as no item."""
        said = tokens[run.start : run.end]
        token, name = said[0], self.setting.grid.items[run.item].name
        # A number or a word of logic that is no item must be accounted for in some other way.
        if token.is_a_number and (len(said) == 1 or is_an_amount(tokens, run.start)):
            return ClueCandidate()
        if run.likeness == Likeness.FAINT or not (run.is_whole or token.is_capitalized):
            return ClueCandidate(cost=0.2)
        if len(said) == 1:
            is_of_logic = token.key in SENSES or token.key in FUNCTION_WORDS | ALARMS | NEGATIONS
            is_a_name = token.is_capitalized and (run.start > 0 or len(token.text) > 1)
            if not is_a_name and (is_of_logic or sense_of_superlative(token.key)):
                return ClueCandidate(cost=0.5)
            is_of_the_theme = singulars(token.key) & (self.setting.heading_words | self.setting.story_words)
            if not is_a_name and run.likeness > Likeness.PLURAL and is_of_the_theme:
                return ClueCandidate(cost=0.2)
            if not is_a_name and singulars(token.key) & (self.setting.heading_words | PEOPLE):
                return ClueCandidate(cost=0.7)
        is_of_its_case = token.is_capitalized or name[:1].islower()
        if run.is_whole and run.likeness <= Likeness.PLURAL and is_of_its_case:
            return doubted(
                _("It names {item}, but our reading leaves that out.").format(item=quoted(name)), 3.5
            )
        return ClueCandidate(cost=1.5)

    def _score(self, tokens: Sequence[Lexeme], run: ItemRun) -> float:
        """Returns how well the words around a run point to its item, among others that it could be."""
        setting, token = self.setting, tokens[run.start]
        place, spelling = setting.category_of(run.item), setting.spellings[run.item]
        before = _up_to_a_joint(tokens[: run.start][::-1])
        after = _up_to_a_joint(tokens[run.end :])
        unit = [token.unit.plural] if token.unit else []
        score = 2.0 * run.is_whole - (run.likeness > Likeness.SAME)
        if setting.is_named_by(place, [*unit, *_up_to_a_small_word(after)[:2]]):
            score += 6
        if setting.is_named_by(place, before[:1]):
            score += 6
        elif setting.is_named_by(place, before[:4]):
            score += 3.5
        elif setting.is_named_by(place, [other.key for other in tokens]):
            score += 1.7
        own_words = {word.key for word in spelling if not word.is_a_number} - {token.key} - FUNCTION_WORDS
        score += 6 * bool(own_words & {*before[:2], *after[:2]})
        score += 2 * setting.is_hinted_by(place, [*before[:3], *after[:1]])
        score += 2 * any(self._company[word] == {place} for word in _company(tokens, run))
        if not token.is_a_number:
            return score + 2 * (run.start > 0 and token.is_capitalized == spelling[0].is_capitalized)
        known = next((word for word in spelling if word.is_a_number), token)
        scale = setting.scales.get(place)
        score += 3 * (token.kind == known.kind) + (token.is_spelled == known.is_spelled)
        if token.unit and scale:
            kinds = {"time": {"age", "duration"}}.get(token.unit.dimension, {token.unit.dimension})
            score += 6 if known.unit else 3 * bool(scale.kinds & kinds)
        # A bare number after "is" gives an age.
        return score + 2 * bool(scale and "age" in scale.kinds and {*before[:1]} & {"is", "was", "not"})


def _is_a_head_count(tokens: Sequence[Lexeme], at: int) -> bool:
    """Says whether a number counts those in a list, as in "three different" and "The four pets are"."""
    following = [token.key for token in tokens[at + 1 : at + 5]]
    if tokens[at].kind != "cardinal":
        return False
    return following[:1] == ["different"] or (at <= 1 and not {"are", "were"}.isdisjoint(following))


def is_glued(tokens: Sequence[Lexeme], at: int) -> bool:
    """Says whether a number is part of a word, as in "B-52" and "3D"."""
    token = tokens[at]
    if token.is_spelled:
        return False
    if at and tokens[at - 1].kind == "word":
        before = tokens[at - 1]
        if before.end == token.start or (token.is_after_a_hyphen and before.is_capitalized):
            return True
    following = tokens[at + 1 : at + 2]
    return any(
        one.start == token.end and len(one.text) == 1 and one.text.isupper() and one.key not in "fc"
        for one in following
    )


def _up_to_a_joint(tokens: Sequence[Lexeme]) -> list[str]:
    keys = []
    for token in tokens[:6]:
        if (
            token.key in JOINTS - {"either", "neither"}
            or token.key in (",", ";", "than")
            or token.is_a_number
        ):
            break
        if token.kind == "word":
            keys.append(token.key)
    return keys


def _up_to_a_small_word(keys: list[str]) -> list[str]:
    stops = FUNCTION_WORDS | COMMON_VERBS
    return keys[: next((at for at, key in enumerate(keys) if key in stops), None)]


def _company(tokens: Sequence[Lexeme], run: ItemRun) -> list[str]:
    """Returns the words on each side of a run, marked with their side."""
    before = [key for key in _up_to_a_joint(tokens[: run.start][::-1]) if key not in DETERMINERS | RELATIVES]
    after = _up_to_a_small_word(_up_to_a_joint(tokens[run.end :]))
    company = [f"{min(singulars(key))} after" for key in after[:1]]
    if before and before[0] not in FUNCTION_WORDS:
        company.append(f"{before[0]} before")
    elif len(before) > 1:
        company.append(f"{before[1]} {before[0]} before")
    return company
