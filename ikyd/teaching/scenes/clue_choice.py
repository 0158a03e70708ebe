"""Chooses the clues of a puzzle."""

from ikyd.inference.induction.sequences import Effect, Teacher
from ikyd.rules.cards import Card
from ikyd.teaching.scenes.rule_scene import RuleScene

MOST_CLUES = 20


def _merit(card: Card) -> tuple[bool, bool]:
    return None not in card.cells.values(), bool(card.face.picture)


def possible_clues(scene: RuleScene) -> list[Effect]:
    """One card for each thing that the next clue could do to the rules that are left."""
    seen = scene.remaining
    found: dict[tuple[bool, int], Effect] = {}
    used = {clue.cards[0] for clue in seen.clues}
    for step in Teacher(seen, scene.secret).steps(seen.last):
        if step.card not in used:
            effect = (step.fits, step.refutes & seen.alive)
            if effect not in found or _merit(step.card) > _merit(found[effect].card):
                found[effect] = step._replace(refutes=effect[1])
    return [*found.values()]


def teaching_clues(scene: RuleScene) -> list[Card]:
    """It opens with a yes, takes turns between yes and no, and removes only a rule or two at a time."""
    cards: list[Card] = []
    wants_yes = True
    while len(cards) < MOST_CLUES and (useful := [step for step in possible_clues(scene) if step.refutes]):
        # A clue that some rule can't judge is a poor one to learn from.
        votes = ((step, scene.remaining.space.votes(step.card, scene.remaining.last)) for step in useful)
        useful = [step for step, (yes, no) in votes if not scene.remaining.alive & ~(yes | no)] or useful
        aim = 2 if len(scene.remaining) > 4 else 1
        step = min(
            useful,
            key=lambda one: (
                abs(one.refutes.bit_count() - aim) + (one.fits != wants_yes) * (1.5 if cards else 99)
            ),
        )
        cards.append(step.card)
        scene, wants_yes = scene.tested(step.card), not step.fits
    # With rules on the previous card, the line may first have to be led somewhere.
    rest = (
        Teacher(scene.remaining, scene.secret).one_by_one(gentle=True)
        if scene.remaining.space.looks_back
        else []
    )
    return [*cards, *(step.card for step in rest)][:MOST_CLUES]


def first_clues(scene: RuleScene) -> list[str]:
    """A yes and then a no to start a conjecture from, each of which leaves as much open as it can."""
    names = []
    for fits in (True, False):
        if steps := [step for step in possible_clues(scene) if step.fits == fits]:
            card = min(steps, key=lambda step: step.refutes.bit_count()).card
            scene = scene.tested(card)
            names.append(card.name)
    return names
