"""A theme is a line of story, with the categories from which a fresh grid is drawn.

A puzzle's rules name the categories and items, so those are stored as they are here, and are not translated.
Any change to them or to their order changes what a code stands for.
"""

from random import Random
from typing import NamedTuple

from ikyd.common.translation import N_
from ikyd.rules.grids.form import CategoryWording, GridForm

# Those of one puzzle have different initials, so that a solver can jot down a letter for each.
_NAMES = (
    *("Ada Amir Asha", "Ben Bea Bao", "Cleo Caleb Chen", "Dev Dara Diego", "Eli Emma Esme", "Finn Farah"),
    *("Gus Gita Grace", "Hana Hugo", "Ivy Idris Imani", "Jada Jin Jonah", "Kai Kofi Kira", "Lena Leo Luis"),
    *("Mia Malik Mei", "Nia Noah Nora", "Omar Olga", "Priya Pablo", "Ravi Rosa Ruby", "Sam Sofia Sana"),
    *("Tara Theo Tomas", "Uma Umar", "Vera Victor", "Wren Wei", "Yara Yusuf", "Zoe Zane"),
)


class Things(NamedTuple):
    """This is a category with no order. Its items have commas between them, and a picture before each."""

    name: str
    says: str
    items: str

    @property
    def pictures(self) -> dict[str, str]:
        return {item: picture for picture, item in (one.split(" ", 1) for one in self.items.split(", "))}


class Ranking(NamedTuple):
    """This is a category with an order. A smaller grid takes its first few items."""

    name: str
    items: tuple[str | int, ...]
    wording: CategoryWording
    unit: str = ""


class GridTheme(NamedTuple):
    # It mentions only the first of the things, and the ranking if the theme is not `for_young`.
    story: str
    # What one row is called, which is also the heading of the names.
    noun: str
    things: tuple[Things, ...]
    ranking: Ranking
    for_young: bool = True
    # Its rows' names, if they are not people's.
    names: tuple[str, ...] = _NAMES

    def form(self, size: int, categories: int, chance: Random, *, has_an_order: bool) -> GridForm:
        """Returns a grid with this many categories beside the names, each of `size` items."""
        names = sorted(chance.choice(alike.split()) for alike in chance.sample(self.names, size))
        items: dict[str, list[str | int | float]] = {self.noun: [*names]}
        wording: dict[str, str | CategoryWording] = {self.noun: "{}"}
        pictures: dict[str, str] = {}
        first, *others = self.things
        for things in (first, *chance.sample(others, categories - (2 if has_an_order else 1))):
            chosen = sorted(chance.sample([*things.pictures], size))
            items[things.name] = [*chosen]
            wording[things.name] = things.says
            pictures |= {item: things.pictures[item] for item in chosen}
        if not has_an_order:
            return GridForm(items, pictures=pictures, noun=self.noun, wording=wording)
        ranking = self.ranking
        return GridForm(
            items | {ranking.name: [*ranking.items[:size]]},
            ordered=[ranking.name],
            units={ranking.name: ranking.unit} if ranking.unit else {},
            pictures=pictures,
            noun=self.noun,
            wording=wording | {ranking.name: ranking.wording},
        )


def _in_a_row(place: str, verb: str, where: str = "in") -> Ranking:
    wording = CategoryWording(
        f"{verb} {where} {place} {{}}", f"{verb} to the right of", f"{verb} to the left of", f"{verb} next to"
    )
    return Ranking(place, (1, 2, 3, 4, 5), wording)


def _ages(*ages: int) -> Ranking:
    return Ranking("age", ages, CategoryWording("is {} old", "is older than", "is younger than"), "years")


_COLORS = "🔴 red, 🔵 blue, 🟢 green, 🟡 yellow, 🟣 purple"
_PETS = "🐱 cat, 🐶 dog, 🐟 fish, 🐰 rabbit, 🐢 turtle, 🐹 hamster"
_FRUIT = "🍎 apple, 🍌 banana, 🍐 pear, 🍑 peach, 🥭 mango"
_DRINKS = "🥛 milk, 🧃 juice, 💧 water, 🍵 tea, ☕ cocoa"
_TOYS = "⚽ ball, 🪁 kite, 🤖 robot, 🧩 puzzle, 🪀 yo-yo"
_DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday")

THEMES = (
    GridTheme(
        N_("It is pet day at school. No two children have the same things. Can you match them up?"),
        "child",
        (
            Things("pet", "has the {}", _PETS),
            Things("snack", "eats the {}", _FRUIT),
            Things("shirt", "wears {}", _COLORS),
        ),
        _ages(7, 8, 9, 10, 11),
    ),
    GridTheme(
        N_("The fun run is over! No two runners are alike in anything. Can you tell who is who?"),
        "runner",
        (
            Things("shirt", "wore {}", _COLORS),
            Things("snack", "ate the {}", _FRUIT),
            Things("sticker", "got the {} sticker", "⭐ star, 🌈 rainbow, 🚀 rocket, 🦁 lion, 👑 crown"),
        ),
        Ranking(
            "place",
            ("1st", "2nd", "3rd", "4th", "5th"),
            CategoryWording("finished {}", "finished behind", "finished ahead of"),
        ),
    ),
    GridTheme(
        N_("Some friends love the library, but no two of them choose the same things. Who likes what?"),
        "reader",
        (
            Things("book", "likes {}", "🦕 dinosaurs, 🚀 rockets, 🐳 whales, 🏰 castles, 🌋 volcanoes"),
            Things("bookmark", "has the {} bookmark", "🦉 owl, 🦊 fox, 🐼 panda, 🐸 frog, 🦁 lion"),
            Things("bag", "has the {} bag", _COLORS),
        ),
        Ranking("day", _DAYS, CategoryWording("visits on {}", "visits after", "visits before")),
    ),
    GridTheme(
        N_("What a day at the beach! No two children saw or had the same things. Who saw what?"),
        "child",
        (
            Things("animal", "saw the {}", "🦀 crab, 🐬 dolphin, 🐙 octopus, 🐢 turtle, 🐳 whale"),
            Things("bucket", "has the {} bucket", _COLORS),
            Things("toy", "brought the {}", _TOYS),
        ),
        Ranking(
            "shells",
            (2, 3, 4, 5, 6),
            CategoryWording("found {} shells", "found {} more shells than", "found {} fewer shells than"),
        ),
    ),
    GridTheme(
        N_("Some friendly dragons share a mountain, but they share nothing else. Who guards what?"),
        "dragon",
        (
            Things("treasure", "guards the {}", "👑 crown, 💎 diamond, 🔑 key, 🔔 bell, 🏆 trophy"),
            Things("wings", "has the {} wings", _COLORS),
            Things("food", "loves {}", "🥞 pancakes, 🍿 popcorn, 🧀 cheese, 🍕 pizza, 🍜 noodles"),
        ),
        _ages(100, 200, 300, 400, 500),
        names=("Ash", "Blaze", "Cinder", "Dazzle", "Ember", "Flicker", "Glow", "Puff", "Spark", "Twinkle"),
    ),
    GridTheme(
        N_("The science club has built some robots. No two are alike in any way. Which one does what?"),
        "robot",
        (
            Things("job", "does the {}", "🍳 cooking, 🧹 sweeping, 🎨 painting, 🧺 laundry, 🛒 shopping"),
            Things("light", "has the {} light", _COLORS),
            Things("sound", "sounds like a {}", "🦆 duck, 🔔 bell, 🐝 bee, 🥁 drum, 🐸 frog"),
        ),
        Ranking(
            "height",
            (20, 30, 40, 50, 60),
            CategoryWording("is {} tall", "is taller than", "is shorter than"),
            "cm",
        ),
        names=("Bolt", "Chip", "Dot", "Echo", "Gizmo", "Jet", "Nano", "Pixel", "Rusty", "Widget", "Zip"),
    ),
    GridTheme(
        N_("It is a costume party, and no two guests are alike in anything. Who came as what?"),
        "guest",
        (
            Things("costume", "came as the {}", "🧙 wizard, 🦁 lion, 🐝 bee, 🐼 panda, 🦕 dinosaur"),
            Things("food", "brought the {}", "🍕 pizza, 🍿 popcorn, 🍰 cake, 🍉 melon, 🧀 cheese"),
            Things("balloon", "got the {} balloon", _COLORS),
        ),
        Ranking(
            "time",
            ("2:00", "2:10", "2:20", "2:30", "2:40"),
            CategoryWording("arrived at {}", "arrived after", "arrived before"),
        ),
    ),
    GridTheme(
        N_("The band sits in one row, with seat 1 on the left. Who sits where, and plays what?"),
        "musician",
        (
            Things("instrument", "plays the {}", "🥁 drum, 🎸 guitar, 🎺 trumpet, 🎻 violin, 🎹 piano"),
            Things("scarf", "wears {}", _COLORS),
            Things("drink", "drinks {}", _DRINKS),
        ),
        _in_a_row("seat", "sits"),
        for_young=False,
    ),
    GridTheme(
        N_("The houses on Maple Street stand in one row, with house 1 on the left. Who lives where?"),
        "neighbor",
        (
            Things("door", "has the {} door", _COLORS),
            Things("pet", "owns the {}", _PETS),
            Things("hobby", "enjoys {}", "🎨 painting, 🍳 cooking, 🧶 knitting, 🎣 fishing, 🎤 singing"),
        ),
        _in_a_row("house", "lives"),
        for_young=False,
    ),
    GridTheme(
        N_("The town garden has one row of plots, with plot 1 on the left. Who grows what, and where?"),
        "gardener",
        (
            Things("crop", "grows {}", "🥕 carrots, 🌽 corn, 🍅 tomatoes, 🥔 potatoes, 🧅 onions"),
            Things("visitor", "saw the {}", "🐝 bee, 🐌 snail, 🐸 frog, 🦋 butterfly, 🐞 ladybug"),
            Things("boots", "wears {} boots", _COLORS),
        ),
        _in_a_row("plot", "works"),
        for_young=False,
    ),
    GridTheme(
        N_("Each floor of a narrow building is home to one artist. Floor 1 is the lowest. Who lives where?"),
        "artist",
        (
            Things("subject", "paints {}", "⛵ boats, 🏰 castles, 🌻 flowers, 🐴 horses, 🌳 trees"),
            Things("pet", "owns the {}", _PETS),
            Things("drink", "drinks {}", _DRINKS),
        ),
        Ranking("floor", (1, 2, 3, 4, 5), CategoryWording("lives on floor {}", "lives above", "lives below")),
        for_young=False,
    ),
    GridTheme(
        N_("This year, some scientists will each visit the space station. Who goes when, and to study what?"),
        "scientist",
        (
            Things("subject", "studies {}", "🪐 planets, ⭐ stars, 🌋 volcanoes, 🌱 seeds, 💎 crystals"),
            Things("mascot", "takes the toy {}", "🦉 owl, 🦊 fox, 🐼 panda, 🐧 penguin, 🐙 octopus"),
            Things("treat", "packs {}", "🍪 cookies, 🥜 peanuts, 🍫 chocolate, 🍯 honey, 🥨 pretzels"),
        ),
        Ranking(
            "month",
            ("March", "April", "May", "June", "July"),
            CategoryWording("flies in {}", "flies after", "flies before"),
        ),
        for_young=False,
    ),
    GridTheme(
        N_("At the charity bake sale, each baker has raised a different amount. Who made what?"),
        "baker",
        (
            Things("treat", "made the {}", "🥧 pies, 🍪 cookies, 🧁 cupcakes, 🥯 bagels, 🥞 pancakes"),
            Things("flavor", "used {}", "🍋 lemon, 🍯 honey, 🍫 chocolate, 🥥 coconut, 🍌 banana"),
            Things("apron", "wore {}", _COLORS),
        ),
        Ranking(
            "amount",
            ("$20", "$25", "$30", "$35", "$40"),
            CategoryWording("raised {}", "raised more than", "raised less than"),
        ),
        for_young=False,
    ),
    GridTheme(
        N_("Some friends are back from their trips, and each was away for a different time. Who went where?"),
        "traveler",
        (
            Things("trip", "went to the {}", "🌵 desert, 🌋 volcano, 🌳 forest, 🏰 castle, 🌊 coast"),
            Things("transport", "went by {}", "🚂 train, 🚌 bus, 🚲 bike, ⛵ boat, 🚗 car"),
            Things("souvenir", "bought the {}", "🎩 hat, 🧣 scarf, 🥁 drum, 📕 book, 🔔 bell"),
        ),
        Ranking(
            "stay",
            (3, 4, 5, 6, 7),
            CategoryWording("stayed {}", "stayed {} longer than", "stayed {} less than"),
            "days",
        ),
        for_young=False,
    ),
)
