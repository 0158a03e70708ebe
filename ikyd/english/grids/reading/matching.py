"""This module finds the runs of a clue's tokens that spell an item, in whole or in part."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ikyd.english.grids.reading.likeness import Likeness, likeness, singulars
from ikyd.english.grids.reading.setting import PuzzleSetting
from ikyd.english.grids.reading.tokens import Lexeme, words
from ikyd.english.grids.reading.units import UNITS, converted
from ikyd.english.grids.reading.vocabulary import COMMON_VERBS, FUNCTION_WORDS, NEGATIONS, TITLES

# Nobody calls a price or an age "the third".
_NEVER_ORDINAL = words("age money weight length height speed temperature share size")


class ItemRun(NamedTuple):
    start: int
    end: int
    item: int
    # How like its least like word is, and whether it has all of the item.
    likeness: Likeness
    is_whole: bool


class ItemMatcher:
    def __init__(self, setting: PuzzleSetting) -> None:
        self.setting = setting
        self._alike: dict[str, dict[tuple[int, int], Likeness]] = {}
        self._squashed: dict[str, list[int]] = {}
        for item, spelling in enumerate(setting.spellings):
            if not any(token.is_a_number for token in spelling):
                self._squashed.setdefault("".join(token.key for token in spelling), []).append(item)
        self._keys = [{token.key for token in spelling} for spelling in setting.spellings]

    def runs(self, tokens: Sequence[Lexeme]) -> list[ItemRun]:
        alike = [self._like(token, is_first=at == 0) for at, token in enumerate(tokens)]
        found = []
        for start in range(len(tokens)):
            for item, offset in alike[start]:
                run = self._run(tokens, alike, start, item, offset)
                if run.is_whole or self._is_telling(tokens, run, offset):
                    found.append(run)
            found += self._respaced(tokens, start)
        return found

    def _like(self, token: Lexeme, *, is_first: bool) -> dict[tuple[int, int], Likeness]:
        """Returns how a token is like each token of each item, by the item's id and that token's place."""
        is_a_name = token.is_capitalized and not (is_first and token.key in FUNCTION_WORDS)
        key = f"{token.key} {token.kind} {token.unit} {token.magnitude} {is_a_name} {token.is_a_short_year}"
        if key not in self._alike:
            self._alike[key] = {
                (item, offset): how
                for item, spelling in enumerate(self.setting.spellings)
                for offset, known in enumerate(spelling)
                if (how := self._likeness(token, known, item, is_a_name=is_a_name)) is not None
            }
        return self._alike[key]

    def _likeness(self, token: Lexeme, known: Lexeme, item: int, *, is_a_name: bool) -> Likeness | None:
        if token.is_a_number and known.is_a_number:
            return Likeness.SAME if self._is_the_number(token, known, item) else None
        if token.is_a_number or known.is_a_number:
            return None
        if is_a_name and known.is_capitalized and token.key == f"{known.key}s":
            return Likeness.PLURAL
        if token.key != known.key and (
            token.key in FUNCTION_WORDS | NEGATIONS or known.key in FUNCTION_WORDS
        ):
            return None
        how = likeness(token.key, known.key, are_names=is_a_name and known.is_capitalized)
        return None if how and how > Likeness.DERIVED and token.key in COMMON_VERBS else how

    def _is_the_number(self, token: Lexeme, known: Lexeme, item: int) -> bool:
        scale = self.setting.scales.get(self.setting.category_of(item))
        if token.is_a_short_year or known.is_a_short_year:
            return abs(token.value - known.value) in (0, 1700, 1800, 1900, 2000)
        if known.kind == "clock":
            if token.kind == "clock":
                cycle = 1440 if token.unit and known.unit else 720
                return token.value == known.value or (token.value - known.value) % cycle == 0
            return (
                token.kind == "cardinal"
                and not token.unit
                and token.value * 60 % 720 == known.value % 720
                and 0 < token.value <= 12
            )
        if token.kind == "clock":
            return not known.unit and token.value % 720 == known.value * 60 % 720
        if token.kind == "ordinal" and known.kind != "ordinal" and scale and scale.kinds & _NEVER_ORDINAL:
            return False
        if token.unit and known.unit:
            return converted(token.value, token.unit, known.unit) == known.value
        if token.unit and scale and scale.unit and token.unit != scale.unit:
            if converted(token.value, token.unit, scale.unit) is None:
                return False
            if converted(token.value, token.unit, scale.unit) == known.value:
                return True
        if token.unit == UNITS["cents"] and token.value / 100 == known.value:
            return True
        # The list may leave out the "million" that a clue gives, or the other way about.
        is_one_bare = 1 in (token.magnitude, known.magnitude)
        if is_one_bare and token.value / token.magnitude == known.value / known.magnitude:
            return True
        return token.value == known.value

    def _run(
        self,
        tokens: Sequence[Lexeme],
        alike: list[dict[tuple[int, int], Likeness]],
        start: int,
        item: int,
        offset: int,
    ) -> ItemRun:
        spelling = self.setting.spellings[item]
        name = self.setting.grid.items[item].name
        at, end, place, worst = start, start, offset, Likeness.SAME
        while at < len(tokens) and place < len(spelling):
            is_its_sign = tokens[at].kind == "sign" and tokens[at].key in f"{name}.#"
            is_typed_twice = tokens[at].text == tokens[at - 1].text
            if (item, place) in alike[at]:
                worst = max(worst, alike[at][item, place])
                place, end = place + 1, at + 1
            elif not (is_its_sign or is_typed_twice):
                break
            at += 1
        return ItemRun(start, end, item, worst, offset == 0 and place == len(spelling))

    def _is_telling(self, tokens: Sequence[Lexeme], run: ItemRun, offset: int) -> bool:
        """Says whether a part of an item is enough to tell it from the others of its category."""
        setting = self.setting
        place = setting.category_of(run.item)
        said = [token for token in tokens[run.start : run.end] if token.kind != "sign"]
        part = setting.spellings[run.item][offset : offset + len(said)]
        if not said or (said[0].key in FUNCTION_WORDS - {"may", "will"} and len(said) > 1):
            return False
        if all(token.is_a_number for token in part):
            return place in setting.scales or abs(part[0].value) >= 100
        telling = {
            known.key
            for known, token in zip(part, said, strict=False)
            if _could_name(token, is_first=run.start == 0)
        }
        telling = {key for key in telling if singulars(key).isdisjoint(setting.names[place])}
        others = [item.id for item in setting.grid.categories[place].items if item.id != run.item]
        return bool(telling) and not any(telling <= self._keys[other] for other in others)

    def _respaced(self, tokens: Sequence[Lexeme], start: int) -> Iterator[ItemRun]:
        """Yields the items that are spelled here with other spaces, as in "yo-yo", or by their initials."""
        for end in range(start + 1, min(start + 3, len(tokens)) + 1):
            for form in singulars("".join(token.key for token in tokens[start:end])):
                for item in self._squashed.get(form, ()):
                    is_of_small_words = any(token.key in FUNCTION_WORDS for token in tokens[start:end])
                    if len(self.setting.spellings[item]) != end - start and not is_of_small_words:
                        yield ItemRun(start, end, item, Likeness.PLURAL, is_whole=True)
        token = tokens[start]
        if len(token.text) > 1 and token.text.isupper() and token.key not in FUNCTION_WORDS:
            for item, spelling in enumerate(self.setting.spellings):
                if "".join(word.key[0] for word in spelling if word.is_capitalized) == token.key:
                    yield ItemRun(start, start + 1, item, Likeness.DERIVED, is_whole=True)


def _could_name(token: Lexeme, *, is_first: bool) -> bool:
    """Says whether a word could stand for an item that it is part of, which a title or "of" can't."""
    if len(token.key) == 1 and not token.is_a_number:
        return token.is_capitalized and not is_first
    if token.key in ("may", "will"):
        return token.is_capitalized
    return token.key not in FUNCTION_WORDS | TITLES | NEGATIONS
