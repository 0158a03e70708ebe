"""A review as a DataFrame. Imported only on demand, as pandas is heavy for a student's kernel."""

import pandas as pd

from ikyd.games.review import Review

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
            move.seat and move.seat.name,
            move.kind,
            ", ".join(card.name for card in move.cards),
            move.went_well,
            move.before,
            move.after,
            move.expected,
            move.best,
            move.best_card and move.best_card.name,
            move.gained,
            move.skill,
            move.luck,
            move.known,
        )
        for move in moves
    ]
    index = pd.RangeIndex(1, len(rows) + 1, name="move")
    return pd.DataFrame(rows, index=index, columns=list(_COLUMNS)).astype(_COLUMNS)
