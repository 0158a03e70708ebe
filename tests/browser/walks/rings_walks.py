"""These walks play games of rings from the home page. Each yields a name at every screen."""

from functools import partial

import ikyd
from ikyd.common.chance import Dice
from ikyd.games.rings.board import region_of
from ikyd.games.rings.match import RingsMatch
from ikyd.games.rings.options import RingsOptions
from tests.browser.walks.tables import hand, hints, move_on, set_up, stage

TITLE = "Things in Rings"
DECK = ikyd.load_deck("things")
KINDS = ("attribute", "word", "context")


def secrets_of(seed, rings, difficulty=1):
    options = RingsOptions(ikyd.hypotheses(DECK), rings=KINDS[:rings], difficulty=difficulty)
    return RingsMatch(options, (), Dice(str(seed))).game.secrets


def region(student, number):
    return student.window.locator(f'button.region[data-value="{number}"]')


def place(student, secrets, *, well, thing=None):
    """Places a thing from the hand, and says where it belongs."""
    thing = thing or hand(student)[0]
    right = region_of(DECK.card(thing), secrets)
    student.choose(thing)
    student.use(region(student, right if well else (right + 1) % 2 ** len(secrets)))
    return right


def wait_out(student):
    """Lifts covers and lets computers move, until it is a person's move or the end."""
    while stage(student) in ("waiting", "cover"):
        move_on(student)


def placed(student):
    return student.window.locator(".venn .thing:not(.ghost, .pending)")


def race(student, seed=5, difficulty="Easy", door="Play"):
    """Three Finders miss on three rings until 30 things are placed. Then one wins, and they guess."""
    secrets = secrets_of(seed, 3, ["Easy", "Medium", "Hard"].index(difficulty) + 1)
    set_up(student, TITLE, "Pass the device", "Add a player", "Context", difficulty, seed=seed, door=door)
    yield "set-up"
    student.go()
    yield "how"
    student.press("Let’s play")
    yield "cover"
    student.go()
    yield "first-turn"
    place(student, secrets, well=False)
    yield "wrong"
    student.go()
    place(student, secrets, well=True)
    yield from hints(student)
    while placed(student).count() < 30:
        place(student, secrets, well=False)
        student.go()
    yield "thirty"
    student.use(student.window.locator("[data-key=panel]"))
    yield "thirty-list"
    student.press("Just the count")
    while stage(student) == "turn":
        place(student, secrets, well=True)
    student.use(student.tile(secrets[0].label))
    yield "guess"
    student.go()
    student.sees("Your guess for Attribute is in.")
    yield "guessed"
    student.answered(lambda: student.window.get_by_label("Or type it").fill("name contains zz"))
    student.press("Guess", "Skip")
    yield "over"
    student.go()
    yield "review"


def coop(student, *, wins):
    """Two Finders on two rings place everything well, or nothing."""
    secrets = secrets_of(2, 2)
    set_up(student, TITLE, "Pass the device", "Co-op", seed=2)
    student.press("Start", "Let’s play", "I am Fox")
    yield "first-turn"
    place(student, secrets, well=False)
    wait_out(student)
    place(student, secrets, well=False)
    yield "clue-due"
    wait_out(student)
    while stage(student) == "turn":
        place(student, secrets, well=wins)
        wait_out(student)
    yield "end"
    student.press("Skip", "Skip")
    yield "over"


def alone(student):
    """One ring is played on the projector, and a verdict is overruled."""
    secrets = secrets_of(3, 1)
    set_up(student, TITLE, "Word", "Whole class", seed=3)
    student.go()
    yield "how"
    student.press("Let’s play")
    yield "first-turn"
    right = place(student, secrets, well=True)
    student.press("Overrule")
    yield "overrule"
    student.use(region(student, 1 - right))
    student.press("Moves")
    yield "moves"
    student.press("Close")
    wait_out(student)
    yield "turn"
    place(student, secrets, well=True)
    student.press("Undo")
    yield "undone"
    student.use(student.window.locator("[data-key=panel]"))
    yield "list"
    student.press("Hide")
    yield "no-count"
    student.press("Count the rules")


def as_knower(student):
    """The Knower chooses one rule and writes another, slips once, and is found out."""
    secrets = [DECK.rule("alive"), DECK.rule("letters(name) > 4")]
    set_up(student, TITLE, "Be the Knower", seed=4)
    student.go()
    student.use(student.tile("Is alive"))
    yield "choosing"
    student.press("Use this rule", "Write my own")
    student.answered(lambda: student.window.get_by_label("Your rule").fill(secrets[1].text))
    yield "writing"
    student.press("Use this rule", "Let’s play")
    yield "clue"
    place(student, secrets, well=False)
    student.button("Hold to peek").focus()
    yield "slip"
    student.answered(lambda: student.page.keyboard.down(" "))
    yield "peek"
    student.answered(lambda: student.page.keyboard.up(" "))
    student.press("Undo")
    while stage(student) != "over":
        if stage(student) == "clue":
            place(student, secrets, well=True)
        elif stage(student) == "verdict":
            yield "verdict"
            student.use(region(student, region_of(DECK.card(hand(student)[0]), secrets)))
        wait_out(student)
    yield "over"


def companion(student, door="Play"):
    """One entry is wrong, which leaves a ring with no rule. It is named, and undone."""
    student.press(f"{door}: {TITLE}", "Table companion", "Start", "Let’s play")
    yield "empty"
    for thing, number in {"cat": 1, "tree": 3, "ladder": 2, "worm": 1, "bell": 2, "bee": 2}.items():
        student.answered(partial(student.window.get_by_label("Type any thing").fill, thing))
        student.choose(thing)
        student.use(region(student, number))
    yield "no-rule-left"
    student.do("search:cat")
    student.use(region(student, 2))
    yield "placed-already"
    student.press("Entries")
    yield "entries"
    student.press("Undo: bee", "Close")
    yield "mended"
    student.press("Review")
    yield "review"


def against_the_computer(student, seed=2, door="Play"):
    """On three rings against the usual opponent, the student misses four times and then plays well."""
    secrets = secrets_of(seed, 3)
    set_up(student, TITLE, "Play the computer", "Context", seed=seed, door=door)
    yield "set-up"
    student.go()
    student.press("Let’s play")
    for turn in range(20):
        if stage(student) != "turn":
            break
        yield f"turn-{turn}"
        if turn == 3:
            student.press("Ask Owl what it thinks")
            student.sees("Owl says:")
            yield "asked"
            yield from hints(student)
            student.use(region(student, 7))
            student.sees("Tap a thing first.")
            yield "refused"
        place(student, secrets, well=turn > 3)
        while stage(student) == "waiting":
            yield "waiting"
            move_on(student)
    yield "end"


def advised(student):
    """In co-op with the computer, a Finder tells it a rule that fits the clues so far.

    They miss until it is dropped, and then play well to the end.
    """
    secrets = secrets_of(2, 3)
    set_up(student, TITLE, "Play the computer", "Context", "Co-op", seed=2)
    student.press("Start")
    yield "how"
    student.press("Let’s play")
    place(student, secrets, well=False)
    yield "invited"
    student.press("Tell a rule")
    for tile in student.window.locator(".dialog .tile").all():
        student.use(tile)
        if tile.get_attribute("aria-pressed") == "true" and secrets[0].label not in tile.inner_text():
            break
    yield "advising"
    student.press("Done")
    is_dropped = False
    while stage(student) in ("turn", "waiting"):
        if not is_dropped:
            is_dropped = "dropped" in student.stage.inner_text()
            yield "dropped" if is_dropped else stage(student)
        if stage(student) == "turn":
            place(student, secrets, well=is_dropped)
        else:
            move_on(student)
    yield "guess"
    student.press("Skip")
    student.sees("You skipped Attribute.")
    for secret in secrets[1:]:
        student.do(f"pick:{secret.text}", "guess")
    yield "over"


def with_typed_things(student):
    student.press(f"Play: {TITLE}", "Table companion", "Start", "Let’s play")
    for thing, place_of in (("dog", 1), ("comet", 2), ("Tube socks", 0)):
        student.fill("Type any thing", thing)
        yield f"typed-{thing}"
        student.use(region(student, place_of))
    student.press("Talk it over")
    student.use(student.window.get_by_role("group", name="comet: Is alive").get_by_role("button", name="Yes"))
    yield "talk"
    student.press("Close")
    yield "talked"


WALKS = {
    "race": race,
    "race-hard": partial(race, seed=11, difficulty="Hard"),
    "race-class": partial(race, door="Whole class"),
    "coop-win": partial(coop, wins=True),
    "coop-loss": partial(coop, wins=False),
    "advised": advised,
    "computer": against_the_computer,
    "computer-class": partial(against_the_computer, door="Whole class"),
    "alone": alone,
    "knower": as_knower,
    "companion": companion,
    "companion-class": partial(companion, door="Whole class"),
}
