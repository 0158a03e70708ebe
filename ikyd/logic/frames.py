"""The engine's tables as DataFrames. Imported only on demand, as pandas is heavy for a student's kernel."""

import pandas as pd

from ikyd.logic.advice import ranked
from ikyd.logic.cards import NAME, Column
from ikyd.logic.deck import Deck
from ikyd.logic.hypotheses import Hypotheses


def deck_frame(deck: Deck) -> pd.DataFrame:
    frame = pd.DataFrame({column.name: _series(deck, column) for column in deck.columns}, range(len(deck)))
    return frame.set_axis(pd.Index([card.name for card in deck.cards], name=NAME))


def _series(deck: Deck, column: Column) -> pd.Series:
    cells = [card.cells[column.name] for card in deck.cards]
    if column.kind != "number":
        return pd.Series(cells, dtype="string" if column.kind == "text" else "boolean")
    if all(isinstance(value, int) and abs(value) < 2**63 for value in column.values):
        return pd.Series(cells, dtype="Int64")
    return pd.Series([None if cell is None else float(cell) for cell in cells], dtype="Float64")


def hypotheses_frame(seen: Hypotheses) -> pd.DataFrame:
    rules = seen.space.rules
    clues = [seen.felled_by(place) for place in range(len(rules))]
    return pd.DataFrame(
        {
            "sentence": [str(rule) for rule in rules],
            "possible": [clue is None for clue in clues],
            "removed_by": pd.array([str(clue) if clue else None for clue in clues], dtype="string"),
        },
        index=pd.Index([rule.text for rule in rules], name="rule"),
    )


def tests_frame(seen: Hypotheses) -> pd.DataFrame:
    splits = ranked(seen)
    return pd.DataFrame(
        [(one.yes.bit_count(), one.no.bit_count(), one.unknown.bit_count(), one.bits) for one in splits],
        columns=["yes", "no", "unknown", "bits"],
        index=pd.Index([one.card.name for one in splits], name="card"),
    )
