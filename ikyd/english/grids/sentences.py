"""This module words a grid's rules. It joins the clauses of marks and comparisons into whole sentences."""

import re
from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter

from ikyd.common.translation import capitalized
from ikyd.english import amounts
from ikyd.english.grids import shapes
from ikyd.english.grids.arithmetic import spelled_out
from ikyd.english.grids.comparisons import (
    between_clause,
    comparison_clause,
    gap_clause,
    lead_clause,
    not_at_an_end,
)
from ikyd.english.grids.facts import deciding_ticks
from ikyd.english.grids.inflection import plural
from ikyd.english.grids.marks import GridClause, among, mark_clause, pairs_clause, same_row
from ikyd.english.grids.voice import GridVoice, voice_of
from ikyd.english.joins import listed
from ikyd.rules import syntax as s
from ikyd.rules.grids.grid import LogicGrid, Pairing
from ikyd.rules.grids.world import World


def grid_sentence(formula: s.Formula, grid: LogicGrid) -> str:
    voice = voice_of(grid)
    return _as_a_sentence(voice, str(_said(voice, formula, is_whole=True)))


def grid_clause(formula: s.Formula, grid: LogicGrid) -> str:
    return _part(voice_of(grid), formula)


def grid_fact(grid: LogicGrid, box: Pairing, holds: bool) -> str:
    voice = voice_of(grid)
    mark = shapes.Together(grid.items[box.one], grid.items[box.other], holds)
    return _as_a_sentence(voice, str(mark_clause(voice, mark)))


def grid_facts(formula: s.Formula, world: World) -> str:
    voice = voice_of(world.grid)
    facts = []
    for subject, ticks in groupby(deciding_ticks(formula, world), key=itemgetter(0)):
        items = [item for _subject, item in ticks]
        if len(items) == 2 and all(map(voice.has_a_verb, items)):
            facts.append(f"{voice.holder(subject)} {listed([*map(voice.predicate, items)], 'and')}")
        else:
            facts += [str(among(voice, subject, [item], True)) for item in items]
    if not facts:
        return "That does not depend on how the grid is filled."
    if len(facts) > 1:
        facts[-1] = f"and {facts[-1]}"
    return _as_a_sentence(voice, ", ".join(facts))


def grid_holder(grid: LogicGrid, item: int) -> str:
    return voice_of(grid).holder(grid.items[item])


def grid_item(grid: LogicGrid, item: int) -> str:
    return voice_of(grid).tag(grid.items[item])


def grid_rows(grid: LogicGrid) -> str:
    return plural(voice_of(grid).noun)


def grid_not_at_an_end(grid: LogicGrid, item: int, category: int, *, is_highest: bool) -> str:
    return not_at_an_end(voice_of(grid), grid.items[item], category, is_highest=is_highest)


def _as_a_sentence(voice: GridVoice, text: str) -> str:
    """Adds a full stop, and a capital unless the text begins with a name such as "van Gogh" or "iPod"."""
    words = text.lstrip("(")
    names = [item.name for item in voice.grid.items if voice.is_a_name(item) or not item.name.islower()]
    if words.startswith("the ") or not any(re.match(rf"{re.escape(name)}\b", words) for name in names):
        text = text.removesuffix(words) + capitalized(words)
    return text if text.endswith(".") else f"{text}."


def _said(voice: GridVoice, formula: s.Formula, *, is_whole: bool = False) -> GridClause:
    """Returns the clause for any formula. `is_whole` says that nothing else is in its sentence."""
    if mark := shapes.together_of(formula, voice.grid):
        return mark_clause(voice, mark)
    inner, holds = shapes.bare(formula)
    if parts := shapes.exclusive_parts(inner):
        return _just_one(voice, *parts, holds=holds)
    match inner:
        case s.Always(answer):
            return GridClause("", "anything is possible" if answer == holds else "nothing is possible")
        case s.Or(some):
            return _any(voice, some, holds=holds, is_whole=is_whole)
        case s.And(some):
            return _any(voice, [*map(s.Not, some)], holds=not holds, is_whole=is_whole)
        case s.Iff(one, other):
            return _just_one(voice, one, other, holds=not holds)
        case s.Implies(condition, then) if not holds:
            return _all(voice, [condition, s.Not(then)], is_whole=is_whole)
        case s.Implies(condition, then):
            return _if_then(voice, condition, then)
        case s.If(condition, then, otherwise):
            first, second = (_part(voice, one if holds else s.Not(one)) for one in (then, otherwise))
            return GridClause("", f"if {_part(voice, condition)}, then {first}; otherwise {second}", "open")
    assert not isinstance(inner, s.Not | s.Function | s.Knows | s.Implies), "A grid has no such rule."
    return comparison_clause(voice, formula) or _test(voice, inner, holds)


def _part(voice: GridVoice, formula: s.Formula) -> str:
    """Returns the words for a formula as they stand among others."""
    clause = _said(voice, formula)
    return f"({clause})" if clause.shape == "open" else str(clause)


def _if_then(voice: GridVoice, condition: s.Formula, then: s.Formula) -> GridClause:
    # Nothing follows the second part, so only another "if" in it needs brackets.
    second = str(_said(voice, then))
    if re.search(r"\bif\b", second):
        second = _part(voice, then)
    return GridClause("", f"if {_part(voice, condition)}, then {second}", "open")


def _test(voice: GridVoice, test: s.Test, holds: bool) -> GridClause:
    grid = voice.grid
    if isinstance(test, s.OneOf) and isinstance(test.term, s.Lookup):
        return among(voice, grid.items[test.term.item], shapes.listed_items(test, grid), holds)
    if isinstance(test, s.Different) and (rows := shapes.different_rows(test, grid)):
        return same_row(voice, rows, not holds)
    if asked := amounts.share_asked(test, holds):
        count, share = asked
        return _so_many(voice, share, count.parts)

    def of_count(count: s.HowMany) -> str:
        return f"the number of these that are true ({_in_a_list(voice, count.parts)})"

    return spelled_out(voice, test, holds, of_count)


def _in_a_list(voice: GridVoice, parts: Sequence[s.Formula]) -> str:
    return "; ".join(_part(voice, part) for part in parts)


def _so_many(voice: GridVoice, share: amounts.Share, parts: Sequence[s.Formula]) -> GridClause:
    verb = "are" if share.is_plural else "is"
    return GridClause("", f"{share.words} of these {verb} true: {_in_a_list(voice, parts)}", "open")


def _two_ways(voice: GridVoice, one: s.Formula, other: s.Formula, holds: bool) -> GridClause | None:
    """Returns the words for "beside" or "between", if the two formulas are its two ways round."""
    if terms := shapes.between(one, other, voice.grid):
        return between_clause(voice, terms, holds)
    if gap := shapes.either_way(one, other, voice.grid):
        return gap_clause(voice, gap._replace(sign="=" if holds else "!="))
    return None


def _just_one(voice: GridVoice, one: s.Formula, other: s.Formula, *, holds: bool) -> GridClause:
    """Returns the clause that just one of two formulas is true, or else that both or neither are."""
    if items := shapes.pair_of_pairs(one, other, voice.grid):
        return pairs_clause(voice, items, holds)
    if clause := _two_ways(voice, one, other, holds):
        return clause
    if not holds:
        if not shapes.could_both_hold(one, other, voice.grid):
            return _any(voice, [one, other], holds=False)
        return GridClause("", f"{_part(voice, one)} if and only if {_part(voice, other)}", "open")
    return _either(voice, one, other, ", but not both")


def _either(voice: GridVoice, one: s.Formula, other: s.Formula, about_both: str) -> GridClause:
    """Returns "either … or …", which ends with `about_both` only if both formulas could hold."""
    if not shapes.could_both_hold(one, other, voice.grid):
        about_both = ""
    if shared := shapes.shared_item(shapes.ticks_of([one, other], voice.grid)):
        clause = among(voice, *shared, True)
        if not about_both:
            return clause
        return GridClause("", f"{clause}{about_both}", "open")
    first, second = _part(voice, one), _part(voice, other)
    comma = "," if re.search(" (and|n?or) ", f"{first} {second}") else ""
    opening = "" if first.startswith(("either ", "neither ")) else "either "
    return GridClause("", f"{opening}{first}{comma} or {second}{about_both}", "open")


def _any(voice: GridVoice, parts: Sequence[s.Formula], *, holds: bool, is_whole: bool = False) -> GridClause:
    """Returns the clause that at least one of the formulas is true, or else that none is."""
    grid = voice.grid
    parts = [_plain(part) for part in parts]
    if len(parts) == 1:
        return _said(voice, parts[0] if holds else s.Not(parts[0]), is_whole=is_whole)
    if len(parts) == 2:
        items = shapes.pair_of_pairs(parts[0], parts[1], grid)
        # Otherwise all four could be in one row, which "one … and the other" would deny.
        if items and len({item.category for item in items}) < 4:
            return pairs_clause(voice, items, holds)
        if clause := _two_ways(voice, parts[0], parts[1], holds):
            return clause
    ticks = shapes.ticks_of(parts, grid)
    shared = shapes.shared_item(ticks)
    if shared and (not holds or len({item.category for item in shared[1]}) == 1):
        return among(voice, *shared, holds)
    if not shared and (rows := shapes.all_paired(ticks)):
        return same_row(voice, rows, holds)
    if not holds:
        return _all(voice, [*map(s.Not, parts)], is_whole=is_whole)
    if len(parts) > 2:
        return _so_many(voice, amounts.share(">=", 1), parts)
    if all(isinstance(part, s.Not) for part in parts):
        one, other = (_part(voice, s.Not(part)) for part in parts)
        return GridClause("", f"it is not true both that {one} and that {other}", "open")
    return _either(voice, parts[0], parts[1], ", or both")


def _plain(formula: s.Formula) -> s.Formula:
    """Returns a formula with at most one "not" in front."""
    inner, holds = shapes.bare(formula)
    if isinstance(inner, s.Compare) and inner.sign == "!=" and not holds:
        return s.negated(inner)
    return inner if holds else s.Not(inner)


def _all(voice: GridVoice, parts: Sequence[s.Formula], *, is_whole: bool) -> GridClause:
    """Returns the clause that all the formulas are true. A subject that they share is said once."""
    clauses = [_said(voice, part) for part in parts]
    if terms := shapes.rising(parts, voice.grid):
        low, middle, high = terms
        sides = [lead_clause(voice, shapes.Margin(middle, *side, 0)) for side in ((low, ">"), (high, "<"))]
        clauses = [side for side in sides if side]
    subjects = {clause.subject for clause in clauses}
    # After "older than the person who has the cat", another verb could be taken for that person's.
    has_a_rival = any(re.search(r" (who|whose|that|n?or) ", clause.predicate) for clause in clauses[:-1])
    are_plain = all(clause.shape == "plain" for clause in clauses)
    if len(clauses) == 2 and len(subjects) == 1 and "" not in subjects and are_plain and not has_a_rival:
        first, second = (clause.predicate for clause in clauses)
        return GridClause(clauses[0].subject, f"{first} and {second}", "with and")
    texts = [f"({clause})" if clause.shape == "open" else str(clause) for clause in clauses]
    if not is_whole:
        return GridClause("", " and ".join(texts), "with and")
    if not are_plain or any(", " in text for text in texts):
        # A semicolon ends an "either" without brackets, but an "if" or a denial might reach past it.
        if not any(re.search(r";|\bif\b|not true", text) for text in texts):
            return GridClause("", "; and ".join(map(str, clauses)), "open")
        return GridClause("", ", and ".join(texts), "open")
    return GridClause("", f"{', '.join(texts[:-1])}, and {texts[-1]}", "open")
