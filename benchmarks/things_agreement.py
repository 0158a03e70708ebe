"""Compares the things deck with people's ratings: python benchmarks/things_agreement.py FOLDER

FOLDER holds the three tables that docs/benchmarks.md names. They are not part of this project.
"""

import sys
from pathlib import Path

import pandas as pd

import ikyd

# Where the raters' name for a thing is not ours.
THEIR_NAMES = {
    "camera": "camera1",
    "chicken": "chicken2",
    "grapes": "grape",
    "mittens": "mitten",
    "mouse": "mouse1",
}
YES_FROM, NO_UP_TO = 5, 3


def answers(folder: Path, deck: pd.DataFrame) -> dict[tuple[str, str], pd.Series]:
    """Returns people's yes or no by thing, for each column and source. The undecided are left out."""
    ours = {THEIR_NAMES.get(name, name): name for name in deck.index}

    def read(name: str, index: str, sep: str = ",") -> pd.DataFrame:
        table = pd.read_csv(folder / name, sep=sep).drop_duplicates(index, keep=False).set_index(index)
        table = table.rename(index=ours)
        return table[table.index.isin(deck.index) & ~table.index.duplicated()]

    ratings = read("thingsplus-ratings.csv", "uniqueID")
    categories = read("thingsplus-categories.tsv", "Word", "\t")
    forbes = read("forbes-properties.csv", "objectUID")

    def rated(scale: str, yes_from: int = YES_FROM) -> pd.Series:
        mean = ratings[f"{scale}_mean"]
        return (mean >= yes_from)[(mean >= yes_from) | (mean <= NO_UP_TO)]

    def sorted_into(*names: str) -> pd.Series:
        return categories[list(names)].notna().any(axis=1)

    def having(*properties: str) -> pd.Series:
        cells = forbes[list(properties)]
        yes = (cells == 1).any(axis=1)
        return yes[yes | (cells == 0).all(axis=1)]

    def among(people: pd.Series, things: pd.Series) -> pd.Series:
        return people[things.fillna(False)[people.index].astype(bool)]

    # Some cards' small print leaves whole kinds of thing out, which the raters' questions did not.
    objects = ~deck.alive & ~deck.food
    return {
        ("alive", "THINGSplus: lives"): rated("lives"),
        ("made_by_people", "THINGSplus: man-made"): rated("manmade"),
        ("made_by_people", "Forbes: man-made"): having("man_made"),
        # Raters call an axe heavy, so a grown-up's weight is at the very top of their scale.
        ("heavy", "THINGSplus: heavy (yes from 6)"): rated("heavy", 6),
        ("heavy", "Forbes: heavy"): having("heavy"),
        ("moves", "THINGSplus: moves"): rated("moves"),
        ("food", "THINGSplus: food"): sorted_into("food"),
        ("food", "Forbes: edible"): having("edible"),
        ("plant", "THINGSplus: plant, fruit, vegetable"): sorted_into("plant", "fruit", "vegetable"),
        ("powered", "Forbes: electrical, needs gasoline"): having("electrical", "requires_gasoline"),
        ("hard", "Forbes: hard (objects)"): among(having("hard"), objects),
        ("worn", "THINGSplus: clothing and accessories"): sorted_into(
            "clothing", "clothing accessory", "footwear", "headwear", "jewelry", "protective clothing"
        ),
        ("play", "THINGSplus: toy, game, sports, instrument"): sorted_into(
            "toy", "game", "sports equipment", "musical instrument"
        ),
        ("sky", "Forbes: flies"): having("flies"),
        ("water", "Forbes: lives in water (living things)"): among(having("lives_in_water"), deck.alive),
        ("loud", "Forbes: loud"): having("loud"),
        ("held", "Forbes: hand-held (objects)"): among(having("hand_held"), objects & ~deck.worn),
    }


def main(folder: Path) -> None:
    deck = ikyd.load_deck("things").to_frame()
    total = agreed = 0
    for (column, source), people in answers(folder, deck).items():
        ours = deck[column][people.index].dropna().astype(bool)
        differ = ours[ours != people[ours.index]]
        total, agreed = total + len(ours), agreed + len(ours) - len(differ)
        print(f"| `{column}` | {source} | {len(ours)} | {1 - len(differ) / len(ours):.1%} |", end=" ")
        print(*(f"{name} ({'yes' if says else 'no'} here)" for name, says in differ.items()), sep=", ")
    print(f"All: {agreed} of {total}, {agreed / total:.1%}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
