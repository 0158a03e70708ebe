"""This module draws chance from a seed, so that a game can be repeated."""

import random
import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from numbers import Integral
from random import Random
from typing import TypeVar

from ikyd.common.errors import IkydError
from ikyd.common.translation import _, quoted

Item = TypeVar("Item")


class Dice:
    """Dice give each occasion its own stream of chance, so an undo or a hint disturbs no other occasion."""

    def __init__(self, seed: int | str | None) -> None:
        self.seed = secrets.token_hex() if seed is None else seed

    def __call__(self, *occasion: object) -> Random:
        return Random("/".join(map(str, (self.seed, *occasion))))

    def next(self) -> "Dice":
        """Returns the dice for the game after this one."""
        return Dice(self("next").getrandbits(128))


def shuffled(items: Iterable[Item], chance: Random) -> tuple[Item, ...]:
    pile = list(items)
    chance.shuffle(pile)
    return tuple(pile)


@contextmanager
def seeded(seed: str) -> Iterator[None]:
    """Seeds the `random` module for a while. A student's function may use it, and games must still repeat."""
    state = random.getstate()
    random.seed(seed)
    try:
        yield
    finally:
        random.setstate(state)


def checked_dice(seed: object) -> Dice:
    """Returns the dice for a seed that a user gave, which must be a whole number, a text or None."""
    if seed is not None and not isinstance(seed, Integral | str):
        raise IkydError(_("seed: give a whole number, not {value}.").format(value=quoted(repr(seed))))
    return Dice(None if seed is None else str(seed))
