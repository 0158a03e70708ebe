"""This module gives one plain spelling to the cells that mean one word, and to yes and no in any language."""

# ruff: noqa: RUF001 (the words are in many alphabets)

import re
from collections import Counter
from collections.abc import Collection

from ikyd.files.tables import cells as c
from ikyd.rules.cards import folded
from ikyd.rules.units import narrowed

# Each language's words for yes, and for no. They count only together, since "tak" is yes in Polish and no in
# Malay, and NE is also a direction.
_YES_AND_NO = """
    是 是的 有 对 對 会 會 能 / 否 不是 不 无 無 没有 沒有 错 錯 不会 不會 不能
    はい あり 有り ある / いいえ なし 無し ない
    예 네 있음 / 아니요 아니오 없음; نعم / لا; بله بلی آری / خیر نه; ہاں / نہیں; כן / לא; हाँ हां / नहीं
    হ্যাঁ / না; ஆம் / இல்லை; ใช่ มี / ไม่ ไม่ใช่ ไม่มี; có / không; ya / tidak tak; oo / hindi; ndiyo / hapana
    ναι / όχι οχι; evet / hayır hayir; так / ні; да / не; tak / nie; ano áno / ne nie; da / ne nu; igen / nem
    ja / nej nei; kyllä / ei; jah / ei; taip / ne; jā / nē; sim / nao; ie / na
"""
_LANGUAGES = [
    {
        word: answer
        for answer, words in zip(("yes", "no"), pair.split("/"), strict=True)
        for word in words.split()
    }
    for pair in re.split(r"[;\n]", _YES_AND_NO.strip())
]
_CIRCLES = frozenset("○◯〇⭕")
_CROSSES = c.CROSSES | {"✕", "╳", "ｘ"}
# A table that is copied from an encyclopedia has these. After a space, [a] is likelier to be a sound.
_FOOTNOTES = re.compile(
    r"(?<=[^\s\[]{2})(\[[a-h]\]| ?\[([1-9]\d{0,2}|(note|nb|n) \d+|citation needed)\]){1,5}$"
)
# A shorter word with a full stop may be an abbreviation, as "St." and "adj." are.
_WORD_AND_STOP = re.compile(r"(?i)(?!approx|interj|abbrev)[^.]*\b[^\W\d_]{5,}\.|.+。")


def has_circles_and_crosses(cells: Collection[str]) -> bool:
    """Says whether a column has ○ for yes and × for no, as Japanese and Korean tables have."""
    if len(cells) > 20:
        return False
    signs = {c.key(cell) for cell in cells if not c.is_unknown(cell)}
    return signs <= _CIRCLES | _CROSSES and bool(signs & _CIRCLES and signs & _CROSSES)


def without_footnotes(cells: Collection[str]) -> dict[str, str]:
    """Returns the rest of each cell that ends in a mark such as [a]. If most do, those are no footnotes."""
    bare = {cell: _FOOTNOTES.sub("", cell) for cell in cells if cell.endswith("]")}
    bare = {cell: rest for cell, rest in bare.items() if rest != cell}
    return bare if 2 * len(bare) <= len(cells) else {}


def answers_in(cells: Counter[str], *, is_among_circles: bool) -> dict[str, str]:
    """Returns "yes" or "no" for each cell that says so in a way that a literal reading doesn't know."""
    if len(cells) > 20:
        return {}
    words = {cell: folded(narrowed(cell)).rstrip(".。") for cell in cells if not c.is_unknown(cell)}
    signs = {cell: c.key(cell) for cell in words}
    if is_among_circles and {*signs.values()} <= _CIRCLES | _CROSSES:
        return {cell: "yes" if sign in _CIRCLES else "no" for cell, sign in signs.items()}
    for language in _LANGUAGES:
        answers = {cell: language[word] for cell, word in words.items() if word in language}
        has_both = len({*answers.values()}) == 2
        if has_both or (answers and len(answers) == len(words) and not any(map(str.isascii, answers))):
            return answers
    # These are the usual words in full-width letters, or with a full stop.
    return {cell: word for cell, word in words.items() if word != c.key(cell) and word in c.YES | c.NO}


def plainest(cells: Collection[str]) -> dict[str, str]:
    """Returns the plainest spelling of each cell that has a plainer one, in the column or by itself."""
    if bare := without_footnotes(cells):
        plain = _plainest_spellings([*dict.fromkeys(bare.get(cell, cell) for cell in cells)])
        return plain | {cell: plain.get(rest, rest) for cell, rest in bare.items()}
    return _plainest_spellings(cells)


def _plainest_spellings(cells: Collection[str]) -> dict[str, str]:
    if all(cell.isascii() and not cell.endswith(".") for cell in cells):
        return {}
    twins: dict[str, list[str]] = {}
    for cell in cells:
        if not c.is_unknown(cell):
            twins.setdefault(re.sub(r"(?<=.)[.。]$", "", folded(narrowed(cell))), []).append(cell)
    spellings: dict[str, str] = {}
    for alike in twins.values():
        best = min(alike, key=lambda cell: (narrowed(cell) != cell, cell.endswith((".", "。"))))
        if _WORD_AND_STOP.fullmatch(best):
            best = best[:-1]
        # Cells that differ only in case are left, so that the teacher is told of Co and CO.
        spellings |= {cell: best for cell in alike if folded(cell) != folded(best)}
    return spellings
