"""Seeded chance."""

import secrets
from collections.abc import Iterable
from random import Random
from typing import TypeVar

Item = TypeVar("Item")


class Dice:
    """Chance from a seed. Each occasion has its own stream, so an undo or a hint disturbs no other."""

    def __init__(self, seed: int | str | None) -> None:
        self.seed = secrets.token_hex() if seed is None else seed

    def __call__(self, *occasion: object) -> Random:
        return Random("/".join(map(str, (self.seed, *occasion))))

    def next(self) -> "Dice":
        """The dice for the game after this one."""
        return Dice(self("next").getrandbits(128))


def shuffled(items: Iterable[Item], chance: Random) -> tuple[Item, ...]:
    pile = list(items)
    chance.shuffle(pile)
    return tuple(pile)
