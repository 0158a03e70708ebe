"""Worlds with a column for each person and fact, such as "ann_pet", may be a logic grid in all but name."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from math import prod

from ikyd.common.errors import IkydError
from ikyd.common.translation import _, capitalized
from ikyd.rules import syntax as s
from ikyd.rules.cards import Card, Column, Face, Value, column_key, written
from ikyd.rules.evaluation import answer
from ikyd.rules.grids.binding import box_test, lookup, named
from ikyd.rules.grids.form import BLANK, CategoryWording, GridForm
from ikyd.rules.grids.grid import Category, GridItem, LogicGrid, grid_of, pairing
from ikyd.rules.grids.world import World
from ikyd.rules.world_form import Worlds

# A test that a grid has no way to say is written out case by case, if it has no more cases than this.
_MOST_CASES = 250


@dataclass(frozen=True, eq=False)
class GridLine:
    """This is the line of boxes that one column stands for: those of one row's head in one category."""

    column: Column
    head: GridItem
    category: Category

    def item(self, value: Value | None) -> GridItem:
        assert value is not None
        return next(item for item in self.category.items if item.name == written(value).strip())

    @property
    def has_its_own_order(self) -> bool:
        """Says whether the grid may order the column's words other than as they are listed."""
        if self.column.kind != "text":
            return False
        return self.category.is_measured or tuple(map(self.item, self.column.values)) != self.category.items


@dataclass(frozen=True, eq=False)
class ColumnGrid:
    """This is the `grid` that some columns make, with the line of each column by that column's name."""

    grid: LogicGrid
    lines: Mapping[str, GridLine]
    # Whether the columns' names say what each is about, as "ann_pet" does and "ann" does not.
    has_topics: bool

    def world_of(self, cells: Mapping[str, Value | None]) -> World:
        """Returns the world in which each column has its value among a card's cells."""
        rows = [(line.head.id, line.item(cells[name]).id) for name, line in self.lines.items()]
        return World.of_rows(self.grid, rows)

    def cells_of(self, world: World) -> dict[str, Value]:
        """Returns each column's value in a world."""
        return {
            name: value
            for name, line in self.lines.items()
            for value in line.column.values
            if world.has(pairing(line.head.id, line.item(value).id))
        }

    def translated(self, formula: s.Formula) -> s.Formula:
        """Returns a rule about the columns as a rule about the grid, or raises an IkydError."""
        if any(cell.previous or cell.column not in self.lines for cell in s.cells(formula)):
            raise IkydError(_("with this many worlds, a rule can only be about their columns."))
        if isinstance(formula, s.Test):
            return self._test(formula)
        return s.with_parts(formula, self.translated)

    def _test(self, test: s.Test) -> s.Formula:
        match test:
            case s.Compare(s.Cell(name), "=" | "!=" as sign, s.Constant(value)) if self._has(name, value):
                return replace(self._box(name, value), sign=sign)
            case s.OneOf(s.Cell(name) as cell, values) if all(self._has(name, value) for value in values):
                items = map(self.lines[name].item, values)
                return s.OneOf(self._term(cell), tuple(named(item).value for item in items))
        own_part = s.with_counts(test, [0] * len(s.counts_in(test)))
        if self._means_the_same_in_a_grid(own_part):
            return s.with_terms(test, self._term)
        return self._case_by_case(test)

    def _has(self, name: str, value: Value) -> bool:
        return value in self.lines[name].column.values

    def _box(self, name: str, value: Value) -> s.Compare:
        line = self.lines[name]
        return box_test(self.grid, line.head.id, line.item(value).id)

    def _means_the_same_in_a_grid(self, test: s.Test) -> bool:
        if any(self.lines[cell.column].has_its_own_order for cell in s.cells(test)):
            return False
        match test:
            case s.Compare(s.Cell(), "=" | "!=", s.Constant()) | s.Compare(s.Constant()) | s.OneOf(s.Cell()):
                return False
            case s.Different(terms):
                return all(isinstance(term, s.Cell) for term in terms)
        return True

    def _term(self, term: s.Term) -> s.Term:
        match term:
            case s.Cell(name):
                return lookup(self.grid, self.lines[name].category, self.lines[name].head)
            case s.Place(term=s.Constant(value), words=words):
                return named(
                    next(line for line in self.lines.values() if line.column.values == words).item(value)
                )
            case s.Place(term=inner):
                return self._term(inner)
            case s.Arithmetic(first, rest):
                return s.Arithmetic(self._term(first), tuple((sign, self._term(one)) for sign, one in rest))
            case s.Negative(inner) | s.Call(_, inner):
                return replace(term, term=self._term(inner))
            case s.HowMany(parts):
                return s.HowMany(tuple(map(self.translated, parts)))
        return term

    def _case_by_case(self, test: s.Test) -> s.Formula:
        names = [*dict.fromkeys(cell.column for cell in s.cells(test))]
        ranges = [self.lines[name].column.values for name in names]
        if prod(map(len, ranges)) > _MOST_CASES:
            raise IkydError(_("one comparison here has too many terms. Split it, or use fewer."))
        cases: list[s.Formula] = []
        for values in product(*ranges):
            says = answer(test, Card(0, "", dict(zip(names, values, strict=True)), Face("")), None)
            if not names:
                return s.Always(bool(says))
            if says:
                boxes = tuple(map(self._box, names, values))
                cases.append(s.And(boxes) if len(boxes) > 1 else boxes[0])
        if len(cases) > 1:
            return s.Or(tuple(cases))
        return cases[0] if cases else s.Always(False)


def column_grid(worlds: Worlds, columns: Sequence[Column]) -> ColumnGrid | None:
    """Returns the grid that the columns of these worlds make, or None if they make none.

    They make one if each is in one `distinct` group, and each group shares out its own values among the same
    subjects.
    """
    grouped = [{*map(column_key, group)} for group in worlds.distinct if group]
    groups = [[column for column in columns if column_key(column.name) in keys] for keys in grouped]
    if sorted(column.name for group in groups for column in group) != sorted(one.name for one in columns):
        return None
    if not all(map(_is_a_shuffle, groups)):
        return None
    groups.sort(key=lambda group: columns.index(group[0]))
    topics, subjects = zip(*map(_topic_and_subjects, groups), strict=True)
    if len({frozenset(map(column_key, some)) for some in subjects}) > 1:
        return None
    # These names are shown, but are not translated, since their sense decides how sentences are worded.
    categories: dict[str, list[str | int | float]] = {
        "position" if all(map(str.isdecimal, subjects[0])) else "name": [*subjects[0]]
    }
    wording: dict[str, str | CategoryWording] = {}
    ordered = []
    for topic, (first, *_rest) in zip(topics, groups, strict=True):
        name = topic or ("thing" if first.kind == "text" else "number")
        if name in categories:
            return None
        categories[name] = [one if isinstance(one, str | int) else float(one) for one in first.values]
        if first.kind == "text":
            ordered.append(name)
        is_shared = any(group[0] is not first and {*group[0].values} & {*first.values} for group in groups)
        if first.wording.verb and (not topic or (worlds.verb and not is_shared)):
            wording[name] = f"{first.wording.verb} {BLANK}"
    try:
        grid = grid_of(GridForm(categories, ordered, pictures=worlds.pictures, wording=wording))
    except IkydError:
        return None
    heads = {column_key(head.name): head for head in grid.categories[0].items}
    lines = {
        column.name: GridLine(column, heads[column_key(subject)], category)
        for category, group, some in zip(grid.categories[1:], groups, subjects, strict=True)
        for column, subject in zip(group, some, strict=True)
    }
    return ColumnGrid(grid, lines, all(topics))


def _is_a_shuffle(group: Sequence[Column]) -> bool:
    """Says whether the columns all have the same words or numbers, and just as many as there are columns."""
    values = {*group[0].values}
    return len(values) == len(group) and all(
        one.kind != "yes/no" and {*one.values} == values for one in group
    )


def _topic_and_subjects(group: Sequence[Column]) -> tuple[str, list[str]]:
    """Returns the words that all the columns' names end with, or else begin with, and the rest of each."""
    names = [column.name.replace("_", " ").split() for column in group]
    lengths = range(min(map(len, names)) - 1, 0, -1)
    ends = [(slice(-length, None), slice(-length)) for length in lengths]
    starts = [(slice(length), slice(length, None)) for length in lengths]
    for shared, own in (*ends, *starts):
        if len({" ".join(words[shared]) for words in names}) == 1:
            return " ".join(names[0][shared]), [capitalized(" ".join(words[own])) for words in names]
    return "", [capitalized(" ".join(words)) for words in names]
