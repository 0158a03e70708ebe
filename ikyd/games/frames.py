"""This module turns a review into a DataFrame."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ikyd.common.frames import frame_of
from ikyd.games.review import Review

if TYPE_CHECKING:
    import pandas as pd

_COLUMNS = {
    "player": "string",
    "kind": "string",
    "cards": "string",
    "right": "bool",
    "rules_before": "int64",
    "rules_after": "int64",
    "expected_bits": "float64",
    "best_bits": "float64",
    "best_card": "string",
    "gained_bits": "float64",
    "skill": "float64",
    "luck": "float64",
    "known": "bool",
}


def review_frame(review: Review | None) -> pd.DataFrame:
    moves = review.moves if review else ()
    rows = [
        (
            move.seat.name if move.seat else None,
            move.kind,
            ", ".join(card.name for card in move.cards),
            move.went_well,
            move.before,
            move.after,
            move.expected,
            move.best,
            move.best_card.name if move.best_card else None,
            move.gained,
            move.skill,
            move.luck,
            move.known,
        )
        for move in moves
    ]
    frame = frame_of(rows, [*_COLUMNS]).astype(_COLUMNS)
    return frame.set_axis(range(1, len(rows) + 1)).rename_axis("move")
