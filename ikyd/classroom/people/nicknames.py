"""Each student gets a friendly nickname, so that nobody types their own name."""

from collections import Counter
from collections.abc import Collection
from random import SystemRandom

from ikyd.common.translation import _

# None of these is a name that children tease each other with.
ANIMALS = {
    "🦊": _("Fox"), "🦉": _("Owl"), "🐼": _("Panda"), "🐸": _("Frog"), "🐯": _("Tiger"),
    "🐨": _("Koala"), "🦁": _("Lion"), "🐧": _("Penguin"), "🐬": _("Dolphin"), "🦦": _("Otter"),
    "🦓": _("Zebra"), "🦒": _("Giraffe"), "🐢": _("Turtle"), "🐙": _("Octopus"), "🦋": _("Butterfly"),
    "🐝": _("Bee"), "🐞": _("Ladybug"), "🦔": _("Hedgehog"), "🐰": _("Rabbit"), "🐻": _("Bear"),
    "🐺": _("Wolf"), "🦅": _("Eagle"), "🦜": _("Parrot"), "🦩": _("Flamingo"), "🦚": _("Peacock"),
    "🦢": _("Swan"), "🦆": _("Duck"), "🦘": _("Kangaroo"), "🦙": _("Llama"), "🐪": _("Camel"),
    "🦌": _("Deer"), "🦡": _("Badger"), "🐿": _("Chipmunk"), "🐹": _("Hamster"), "🦭": _("Seal"),
    "🦈": _("Shark"), "🦞": _("Lobster"), "🐆": _("Leopard"), "🦄": _("Unicorn"), "🐉": _("Dragon"),
}  # fmt: skip
_QUALITIES = (
    _("Brave"), _("Bright"), _("Calm"), _("Cheery"), _("Clever"), _("Cozy"), _("Curious"), _("Daring"),
    _("Eager"), _("Gentle"), _("Happy"), _("Jolly"), _("Kind"), _("Lively"), _("Lucky"), _("Merry"),
    _("Mighty"), _("Noble"), _("Quick"), _("Snowy"), _("Sunny"), _("Swift"), _("Wise"), _("Zippy"),
)  # fmt: skip
MOST = len(ANIMALS) * len(_QUALITIES)


def _names(picture: str) -> list[str]:
    return [
        _("{quality} {animal}").format(quality=quality, animal=ANIMALS[picture]) for quality in _QUALITIES
    ]


def fresh(taken: Collection[tuple[str, str]], wanted: str = "") -> tuple[str, str]:
    """Returns a nickname that is not taken, and its picture.

    It is the `wanted` one if that is ours and is free. Otherwise it has one of the least used animals.
    """
    if wanted:
        for picture in ANIMALS:
            if wanted in _names(picture) and (wanted, picture) not in taken:
                return wanted, picture
    chance = SystemRandom()
    uses = Counter(picture for _nickname, picture in taken)
    picture = min(ANIMALS, key=lambda animal: (uses[animal], chance.random()))
    free_names = [name for name in _names(picture) if (name, picture) not in taken]
    return chance.choice(free_names), picture
