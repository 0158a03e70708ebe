"""This module chooses the clues of a puzzle whose secret is a rule."""

from ikyd.inference.induction.sequences import Effect, Teacher
from ikyd.rules.cards import Card
from ikyd.teaching.scenes.rule_scene import RuleScene

MOST_CLUES = 20


def _merit(card: Card) -> tuple[bool, bool]:
    """Ranks cards that have the same effect: first by having no unknown value, then by having a picture."""
    return None not in card.cells.values(), bool(card.face.picture)


def possible_clues(scene: RuleScene) -> list[Effect]:
    """Returns one unused card for each thing that the next clue could do to the rules that are left."""
    seen = scene.remaining
    best: dict[tuple[bool, int], Effect] = {}
    used = {clue.cards[0] for clue in seen.clues}
    for effect in Teacher(seen, scene.secret).steps(seen.last):
        if effect.card in used:
            continue
        refuted = effect.refutes & seen.alive
        key = (effect.fits, refuted)
        if key not in best or _merit(effect.card) > _merit(best[key].card):
            best[key] = effect._replace(refutes=refuted)
    return [*best.values()]


def teaching_clues(scene: RuleScene) -> list[Card]:
    """Returns cards that lead gently to the secret.

    They open with a yes, take turns between yes and no, and remove only a rule or two at a time.
    """
    cards: list[Card] = []
    wants_yes = True
    while len(cards) < MOST_CLUES:
        effect = _gentlest_clue(scene, wants_yes=wants_yes, is_first=not cards)
        if effect is None:
            break
        cards.append(effect.card)
        scene = scene.tested(effect.card)
        wants_yes = not effect.fits
    # With rules on the previous card, the line may first have to be led somewhere.
    if scene.remaining.space.looks_back:
        rest = Teacher(scene.remaining, scene.secret).one_by_one(gentle=True)
        cards += [effect.card for effect in rest]
    return cards[:MOST_CLUES]


def _gentlest_clue(scene: RuleScene, *, wants_yes: bool, is_first: bool) -> Effect | None:
    """Returns the clue that teaches best just now, or None if no card would remove a rule."""
    seen = scene.remaining
    useful = [effect for effect in possible_clues(scene) if effect.refutes]
    ideal_removed = 2 if len(seen) > 4 else 1

    def is_judged_by_all(effect: Effect) -> bool:
        yes, no = seen.space.votes(effect.card, seen.last)
        return not seen.alive & ~(yes | no)

    def cost(effect: Effect) -> float:
        distance = abs(effect.refutes.bit_count() - ideal_removed)
        if effect.fits == wants_yes:
            return distance
        return distance + (99 if is_first else 1.5)

    # A clue that some rule can't judge is a poor one to learn from.
    clear = [effect for effect in useful if is_judged_by_all(effect)]
    return min(clear or useful, key=cost, default=None)


def first_clues(scene: RuleScene) -> list[str]:
    """Returns the names of a yes and then a no to start a conjecture, each leaving open all that it can."""
    names = []
    for fits in (True, False):
        if effects := [effect for effect in possible_clues(scene) if effect.fits == fits]:
            card = min(effects, key=lambda effect: effect.refutes.bit_count()).card
            scene = scene.tested(card)
            names.append(card.name)
    return names
