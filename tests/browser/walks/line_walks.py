"""These walks play line games from the home page. Each yields a name at every screen."""

import ikyd
from ikyd.common.chance import Dice
from ikyd.games.line.match import random_secret
from ikyd.games.line.options import LineOptions
from tests.browser.walks.tables import hand, hints, move_on, names, set_up, stage

TITLE = "I Know…You Don’t"
DECK = ikyd.load_deck("characters")


def line(student):
    return names(student.window.locator(".line .fitting .clue img"))


def secret_of(seed, difficulty=1):
    return random_secret(LineOptions(ikyd.hypotheses(DECK), difficulty=difficulty), Dice(str(seed)))


def run_of(student, secret):
    """Returns as many cards of the hand as can follow one another."""
    run, held, last = [], hand(student), line(student)[-1]
    while card := next((one for one in held if one not in run and secret.fits(one, last)), None):
        run.append(last := card)
    return run


def play(student, *cards):
    for card in cards:
        student.choose(card)
    student.go()


def finish(student, secret, longest=7):
    """Plays on as one who knows the secret, as far as the final pick or the end."""
    while (now := stage(student)) not in ("pick", "over"):
        if now in ("waiting", "cover"):
            student.go()
        elif run := run_of(student, secret):
            play(student, *run[:longest])
        else:
            student.press("Trade", "Yes, trade")


def alone(student):
    """A player has a card, a trade and a run turned down, takes hints, then plays well and wins."""
    secret = secret_of(7)
    set_up(student, TITLE, seed=7)
    yield "set-up"
    student.go()
    yield "how"
    student.press("Let’s play")
    yield "first-turn"
    misfits = [card for card in hand(student) if not secret.fits(card)]
    play(student, misfits[0])
    yield "returned"
    student.press("Trade")
    yield "trade"
    student.press("Yes, trade")
    yield "wrong-trade"
    play(student, *misfits[1:3])
    yield "returned-run"
    yield from hints(student)
    student.use(student.window.locator("[data-key=panel]"))
    yield "list"
    *others, last = run_of(student, secret)
    for card in (*others, last):
        student.choose(card)
    student.press(f"Swap {others[-1]} and {last}")
    yield "run"
    student.go()
    assert line(student)[-2:] == [last, others[-1]]
    student.press("Moves")
    yield "moves"
    student.press("Close", "Just the count")
    finish(student, secret)
    student.use(student.tile(secret.label))
    yield "pick"
    student.go()
    yield "over"
    student.go()
    yield "review"
    student.press("Show bits")
    yield "review-bits"


def crowded(student):
    """Six people pass the device until the line has more than 30 cards."""
    secret = secret_of(3, 2)
    set_up(student, TITLE, "Pass the device", *["Add a player"] * 4, "Easy", seed=3)
    yield "set-up"
    student.press("Start", "Let’s play")
    yield "cover"
    while stage(student) != "pick":
        run, held = run_of(student, secret) if stage(student) == "turn" else [], hand(student)
        if stage(student) == "cover":
            student.go()
        elif student.window.locator(".returned img").count() < 3 and len(run) < len(held):
            play(student, next(card for card in held if card not in run))
        elif run:
            play(student, *run[: max(1, min(3, len(held) - 1))])
        else:
            student.press("Trade", "Yes, trade")
        if len(line(student)) >= 30 and stage(student) == "turn":
            break
    assert len(line(student)) >= 30
    yield "line-of-30"
    student.use(student.window.locator("[data-key=panel]"))
    yield "line-of-30-list"


def against_the_computer(student, door="Play"):
    """Against the usual opponent, a player asks it, takes hints, misses twice and then plays well."""
    secret = secret_of(2)
    set_up(student, TITLE, "Play the computer", seed=2, door=door)
    student.press("Start", "Let’s play", "Ask Owl what it thinks")
    yield "asked"
    yield from hints(student)
    misses = 2
    while (now := stage(student)) not in ("pick", "over"):
        yield now
        if now == "waiting":
            move_on(student)
        elif misses:
            misses -= 1
            play(student, next(card for card in hand(student) if not secret.fits(card, line(student)[-1])))
        elif run := run_of(student, secret):
            play(student, *run)
        else:
            student.press("Trade", "Yes, trade")
    yield now


def as_keeper(student, door="Play"):
    """The Keeper writes a rule, slips once and undoes it, and is found out."""
    secret = DECK.rule("color != previous.color")
    set_up(student, TITLE, "Be the Rule Keeper", door=door)
    student.go()
    yield "choosing"
    if door == "Play":
        student.press("Write my own")
    student.answered(lambda: student.window.get_by_label("Your rule").fill("previous.color != color"))
    yield "writing"
    student.go()
    student.press("Let’s play")
    student.choose(hand(student)[0])
    yield "opening"
    student.go()
    slipped = False
    while stage(student) != "over":
        if stage(student) == "waiting":
            yield "waiting"
            move_on(student)
            continue
        laid, last = hand(student), line(student)[-1]
        if student.button("None fit").count():
            yield "trade"
            fitting = [card for card in laid if secret.fits(card, last)]
            student.choose(fitting[0]) if fitting else None
            student.press("This one fits" if fitting else "None fit")
            continue
        fits = all(map(secret.fits, laid, [last, *laid]))
        yield "verdict"
        if not slipped:
            slipped = True
            student.press("No" if fits else "Yes")
            yield "slip"
            if door == "Play":
                student.button("Hold to peek").focus()
                student.answered(lambda: student.page.keyboard.down(" "))
                yield "peek"
                student.answered(lambda: student.page.keyboard.up(" "))
            student.press("Undo")
        student.press("Yes" if fits else "No")
    yield "over"
    student.go()
    yield "review"


def keeper_of_a_trade(student):
    """With an answer to undo, the Keeper is asked about a trade, and then takes back both."""
    set_up(student, TITLE, "Be the Rule Keeper", seed=2)
    student.select("Who plays seat 1", "Person")
    student.go()
    if student.button("I am the Rule Keeper").count():
        student.go()
    student.press("Write my own")
    student.fill("Your rule", "color = pink")
    student.go()
    student.press("Let’s play")
    student.choose(next(card for card in hand(student) if "pink" in card))
    student.go()
    student.go()
    play(student, *[card for card in hand(student) if "pink" not in card][:2])
    student.press("I am the Rule Keeper", "No")
    student.go()
    student.press("Trade", "Yes, trade", "I am the Rule Keeper")
    yield "trade"
    student.press("Undo", "Yes, undo")
    yield "undone"
    student.press("No", "Undo")
    yield "undone"


def companion(student, door="Play"):
    """One entry is wrong, which leaves no rule. It is named, and changed."""
    student.press(f"{door}: {TITLE}", "Table companion", "Start", "Let’s play")
    yield "empty"
    student.press("pink", "cat", "3", "Start the line")
    student.press("blue", "goat", "2", "Another card", "pink", "taco", "1")
    yield "run"
    student.press("Returned")
    for card, verdict in [
        ("pink goat 6", "It fits"),
        ("pink pizza 4", "Returned"),
        ("green cat 5", "Returned"),
        ("pink pizza 5", "It fits"),
        ("pink taco 2", "It fits"),
    ]:
        student.press(*card.split(), verdict)
    yield "no-rule-left"
    student.press("Entries")
    yield "entries"
    student.press("Change answer: clue 4", "Close")
    yield "mended"
    student.press("Review")
    yield "review"


WALKS = {
    "alone": alone,
    "crowded": crowded,
    "computer": against_the_computer,
    "computer-class": lambda student: against_the_computer(student, "Whole class"),
    "keeper": as_keeper,
    "keeper-class": lambda student: as_keeper(student, "Whole class"),
    "keeper-trade": keeper_of_a_trade,
    "companion": companion,
    "companion-class": lambda student: companion(student, "Whole class"),
}
