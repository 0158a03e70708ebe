"""The tests of bots and tournaments share these players."""

import random


def first(view):
    return view.legal_moves[0]


def anything(view):
    return random.choice(view.legal_moves)


def broken(view):
    return view.hand[0].colour


def stubborn(view, moves=[]):  # noqa: B006
    moves[:] = moves or view.legal_moves[-1:]
    return moves[0]
