"""This module says why a clue could not be read, and what its author might do about it."""

from collections.abc import Sequence
from dataclasses import replace

from ikyd.common.translation import _, and_list, quoted
from ikyd.english.grids.reading.likeness import slips_between
from ikyd.english.grids.reading.mentions import ItemMention
from ikyd.english.grids.reading.setting import PuzzleSetting
from ikyd.english.grids.reading.tokens import Lexeme
from ikyd.english.grids.reading.vocabulary import COMMON_VERBS, FUNCTION_WORDS, GENDERS, OF_A_ROW, PEOPLE
from ikyd.rules.grids.drafts import ClueCandidate

_NO_SLIPS = FUNCTION_WORDS | COMMON_VERBS | PEOPLE | OF_A_ROW | {*GENDERS}


def trouble_with(setting: PuzzleSetting, mentions: Sequence[ItemMention], advice: str) -> str:
    """Returns a sentence that says why a clue has no candidate."""
    if advice:
        return " ".join([_("It could not be read."), advice])
    likeliest = [min(one.options[:-1], key=lambda option: option[1].cost, default=None) for one in mentions]
    items = dict.fromkeys(option[0] for option in likeliest if option and option[1].cost < 0.5)
    names = [quoted(setting.grid.items[item].name) for item in items]
    if not names:
        return _("It could not be read, since it names no item of the grid.")
    if len(names) == 1:
        cause = _("It could not be read. It names only {item}, and may need facts that the grid lacks.")
        return cause.format(item=names[0])
    return _("It could not be read. It names {items}, but we can’t tell what it says of them.").format(
        items=and_list(names)
    )


def advice_on(setting: PuzzleSetting, tokens: Sequence[Lexeme], mentions: Sequence[ItemMention]) -> str:
    """Returns a sentence that may help if a clue has a doubt, or nothing."""
    has_positions = any("position" in scale.kinds for scale in setting.scales.values())
    if not has_positions and speaks_of_a_row(tokens):
        numbers = ", ".join(map(str, range(1, setting.grid.size + 1)))
        advice = _("If they are in a row, give their places in a line such as “houses: {numbers}”.")
        return advice.format(numbers=numbers)
    named = {at for one in mentions for at in range(one.start, one.end)}
    for at, token in enumerate(tokens):
        if at in named or len(token.key) < 3 or token.key in _NO_SLIPS or setting.is_usual(token.key):
            continue
        for item, spelling in zip(setting.grid.items, setting.spellings, strict=True):
            if token.kind == "word" and any(
                len(known.key) > 2 and slips_between(token.key, known.key) == 1 for known in spelling
            ):
                advice = _("If {word} means {item}, correct its spelling.")
                return advice.format(word=quoted(token.text), item=quoted(item.name))
    return ""


def with_advice(candidate: ClueCandidate, advice: str) -> ClueCandidate:
    if not (advice and candidate.doubts):
        return candidate
    return replace(candidate, doubts=(*candidate.doubts[:-1], f"{candidate.doubts[-1]} {advice}"))


def speaks_of_a_row(tokens: Sequence[Lexeme]) -> bool:
    """Says whether a clue has a word such as "left" or "next door", but not as in "left early"."""
    keys = ["", *(token.key for token in tokens), ""]
    for before, key, after in zip(keys, keys[1:], keys[2:], strict=False):
        if key in ("left", "right"):
            if before in ("the", "far", "'s") or after == "of":
                return True
        elif key in OF_A_ROW or (key == "next" and after in ("to", "door")):
            return True
    return False
