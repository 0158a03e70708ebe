"""This module finds advice for the common slips in a grid's rule, once the rule has been refused."""

import re
from collections.abc import Callable

from ikyd.common.errors import IkydError
from ikyd.common.translation import _
from ikyd.rules import syntax as s
from ikyd.rules.cards import folded
from ikyd.rules.grids.grid import LogicGrid


class LacksACategory(IkydError):
    """A test sets one item against another, as "Ann = cat" does. `meant` is how to write that."""

    meant = ""


def meant_by_is(text: str, grid: LogicGrid, read: Callable[[str, LogicGrid], s.Formula]) -> str:
    """Returns how to write a text such as "Ann is 7", or "" if a sign in place of "is" would not help."""
    with_signs = re.sub(r"(?i) is( not|n['’]t)? ", lambda match: " != " if match[1] else " = ", text)
    if with_signs == text:
        return ""
    try:
        return s.spelled(read(with_signs, grid))
    except LacksACategory as refusal:
        return refusal.meant
    except IkydError:
        return ""


def advice_on(text: str, grid: LogicGrid, refusal: str) -> str:
    """Returns advice for a text that was refused, if it has a slip that the refusal does not explain."""
    for category in grid.categories:
        name = folded(category.name)
        is_misread = name in ("not", "if") and f"{name}(" in folded(text)
        if is_misread and s.word(category.name) not in refusal:
            advice = _("For the category of that name, write {name}, with its quotation marks.")
            return advice.format(name=s.word(category.name))
        before, after = re.escape(category.before), re.escape(category.after.removesuffix("s"))
        if before or after:
            for match in re.finditer(rf"{before}(\d+(?:,\d{{3}})*(?:\.\d+)?){after}s?", text):
                if not grid.items_called(match[0]):
                    advice = _("Write an amount as a plain number: {number}, and not {amount}.")
                    return advice.format(number=match[1].replace(",", ""), amount=match[0])
    return ""
