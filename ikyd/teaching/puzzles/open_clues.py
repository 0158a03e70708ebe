"""A puzzle's opening clues must leave the student something to find out."""

from collections.abc import Iterator, Sequence
from random import Random

from ikyd.common.chance import shuffled
from ikyd.inference.induction.advice import telling_test
from ikyd.inference.induction.twin_groups import is_settled
from ikyd.rules.cards import Card
from ikyd.teaching.scenes.rule_scene import RuleScene


def is_open(scene: RuleScene) -> bool:
    """Says whether a rival still stands that a test could tell from the secret."""
    return not is_settled(scene.remaining, scene.secret) and telling_test(scene.remaining) is not None


def open_clue(scene: RuleScene, chance: Random, *, fits: bool | None) -> Card | None:
    """Returns a random unused card that gets this verdict and leaves the puzzle open, if there is one."""
    used = {clue.cards[0] for clue in scene.remaining.clues}
    for card in shuffled(scene.deck.cards, chance):
        if card not in used and scene.verdict(card) is fits and is_open(scene.tested(card)):
            return card
    return None


def kept_open(scene: RuleScene, names: Sequence[str], chance: Random) -> Iterator[str]:
    """Yields these clues, but for any that would give the secret away.

    Such a clue gives its place to another card with the same verdict, or is left out if none will do.
    """
    for card in map(scene.deck.card, names):
        if is_open(scene.tested(card)):
            clue: Card | None = card
        else:
            clue = open_clue(scene, chance, fits=scene.verdict(card))
        if clue:
            scene = scene.tested(clue)
            yield clue.name
