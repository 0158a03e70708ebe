"""A reading is what a clue says, as a small value that chips can edit and that can be spelled as a rule."""

from dataclasses import dataclass
from typing import Literal

from ikyd.common.errors import IkydError
from ikyd.common.translation import _
from ikyd.rules import syntax as s
from ikyd.rules.cards import Number, written
from ikyd.rules.grids.binding import box_test, lookup, named
from ikyd.rules.grids.grid import LogicGrid

ReadingForm = Literal[
    "is", "either", "any", "pairs", "different", "comparison", "multiple", "beside", "between", "end"
]
# The fewest and the most items that each form takes.
ITEM_COUNTS: dict[ReadingForm, tuple[int, int]] = {
    "is": (2, 2),
    "either": (3, 11),
    "any": (3, 11),
    "pairs": (4, 4),
    "different": (2, 10),
    "comparison": (1, 2),
    "multiple": (2, 2),
    "beside": (2, 2),
    "between": (3, 3),
    "end": (1, 1),
}
_OPPOSITE_SIGNS = {">": "<=", "<": ">=", ">=": "<", "<=": ">"}


@dataclass(frozen=True)
class ClueReading:
    """A reading has a form, and the ids of its items in the order A, B, C, D. The forms say this:

    is: A goes with B.
    either: A goes with exactly one of the others.
    any: A goes with at least one of the others. Where it doesn't hold, that is "neither".
    pairs: of A and B, one goes with C and the other with D.
    different: no two of them go together.
    comparison: A is more or less than B, by the `amount` if there is one. With no B, it is so than `amount`.
    multiple: A is `amount` times B.
    beside: A and B are `amount` apart.
    between: A is between B and C, and `amount` from each if there is one.
    end: A is the least or the most.
    """

    form: ReadingForm
    items: tuple[int, ...]
    holds: bool = True
    # For the last five forms, the place of the ordered category that they are about.
    scale: int | None = None
    amount: Number | None = None
    # For a comparison, whether A has more or less, and whether the amount is exact or only a limit.
    direction: Literal["more", "less"] = "more"
    limit: Literal["exactly", "at least", "at most"] = "exactly"

    def rule_text(self, grid: LogicGrid) -> str:
        """Returns the reading in the rule language."""
        self._check(grid)
        if self.form == "comparison" and (len(self.items) == 1 or self.amount is None):
            return self._ordering(grid)
        text = self._claim(grid)
        if self.holds:
            return text
        return f"not {text}" if self.form == "is" else f"not ({text})"

    def _check(self, grid: LogicGrid) -> None:
        fewest, most = ITEM_COUNTS[self.form]
        if not fewest <= len(self.items) <= most or not all(0 <= one < len(grid.items) for one in self.items):
            raise IkydError(_("This kind of clue needs other items than it has."))
        is_about_an_order = self.form in ("comparison", "multiple", "beside", "between", "end")
        if is_about_an_order and self.scale not in [one.place for one in grid.categories if one.is_ordered]:
            raise IkydError(_("This kind of clue needs a category that has an order."))
        is_against_a_number = self.form == "comparison" and len(self.items) == 1
        if self.amount is None and (is_against_a_number or self.form in ("multiple", "beside")):
            raise IkydError(_("This kind of clue needs an amount."))

    def _terms(self, grid: LogicGrid) -> list[str]:
        category = grid.categories[self.scale or 0]
        return [lookup(grid, category, grid.items[item]).column for item in self.items]

    def _ordering(self, grid: LogicGrid) -> str:
        """Returns a comparison that says nothing of how large the difference is."""
        terms = self._terms(grid)
        sign = ">" if self.direction == "more" else "<"
        if not self.holds:
            sign = _OPPOSITE_SIGNS[sign]
        last = grid.items[self.items[-1]]
        if self.amount is not None:
            return f"{terms[0]} {sign} {written(self.amount)}"
        if last.category == self.scale:
            return f"{terms[0]} {sign} {s.spelled(named(last))}"
        if sign.startswith("<"):
            return f"{terms[1]} {s.MIRRORED[sign]} {terms[0]}"
        return f"{terms[0]} {sign} {terms[1]}"

    def _claim(self, grid: LogicGrid) -> str:
        def same(one: int, other: int) -> str:
            return s.spelled(box_test(grid, one, other))

        first, *rest = self.items
        boxes = [same(first, other) for other in rest]
        match self.form:
            case "is" | "any":
                return " or ".join(boxes)
            case "either":
                return " xor ".join(boxes) if len(boxes) == 2 else f"count({', '.join(boxes)}) = 1"
            case "pairs":
                second, one, other = rest
                straight = f"{same(first, one)} and {same(second, other)}"
                return f"({straight}) xor ({same(first, other)} and {same(second, one)})"
            case "different":
                heads = [lookup(grid, grid.categories[0], grid.items[item]).column for item in self.items]
                return f"different({', '.join(heads)})"
            case "end":
                ranked = sorted(grid.categories[self.scale or 0].items, key=lambda item: item.amount or 0)
                return f"{same(first, ranked[0].id)} xor {same(first, ranked[-1].id)}"
        return self._of_amounts(self._terms(grid))

    def _of_amounts(self, terms: list[str]) -> str:
        amount = "" if self.amount is None else written(self.amount)
        one, other = terms[:2]
        if self.form == "multiple":
            return f"{one} = {amount} * {other}"
        if self.form == "between":
            last = terms[2]
            if amount:
                return f"abs({one} - {other}) = {amount} and abs({one} - {last}) = {amount}"
            return f"({one} > {other} and {last} > {one}) or ({one} > {last} and {other} > {one})"
        sign = {"exactly": "=", "at least": ">=", "at most": "<="}[self.limit]
        if self.form == "beside":
            return f"abs({one} - {other}) {sign} {amount}"
        if self.direction == "less":
            one, other = other, one
        text = f"{one} {sign} {other} + {amount}"
        return f"{one} > {other} and {text}" if self.limit == "at most" else text


def rule_text_of(readings: tuple[ClueReading, ...], grid: LogicGrid) -> str:
    """Returns the rule that all these readings hold, as they do when one clue says several things."""
    texts = [reading.rule_text(grid) for reading in readings]
    if len(texts) == 1:
        return texts[0]
    return " and ".join(f"({text})" if " or " in text or " xor " in text else text for text in texts)
