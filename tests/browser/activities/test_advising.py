"""A child advises the computer, and enters things on the companion, and nothing moves under their finger."""

import pytest

from tests.browser.student import STILL_SIZES, QuickStudent
from tests.browser.walks.rings_walks import TITLE, place, region, secrets_of
from tests.browser.walks.tables import set_up
from tests.games.rings.tables import KINDS, team

pytestmark = pytest.mark.slow


def advise(child, secrets):
    """Tells, changes and takes back rules, and has some refused. It yields a name at each screen."""
    child.press("Tell a rule", "Pick a rule")
    yield "dialog"
    child.use(child.window.locator(".advising [data-do=pick]").last)
    child.do(f"pick:{secrets[0].text}")
    child.sees(f"Owl will use “{secrets[0].label}” for Attribute.")
    yield "told"
    child.press("Take back")
    child.sees("Owl has no rule from you for Attribute.")
    child.do(f"pick:{secrets[0].text}", "ring:1", "way:type", "type:cute ones", "tell")
    yield "unread"
    child.do(f"type:not ({secrets[1].text})", "tell")
    child.sees("It can’t be")
    yield "refused"
    child.do(f"type:{secrets[1].text}", "tell", "ring:2", "way:pick", f"pick:{secrets[2].text}")
    child.press("Done")
    yield "listed"


def test_advising_holds_still_at_every_size(student, classroom):
    child = student("phone", kind=QuickStudent, reduced_motion="reduce").visit(classroom.url)
    secrets = secrets_of(2, 3)
    set_up(child, TITLE, "Play the computer", "Context", "Co-op", seed=2)
    child.press("Start", "Let’s play")
    while child.window.locator("[data-do=thing]").count():
        place(child, secrets, well=True)
    child.sees("Owl is on your team. You can tell it a rule.")
    for size in STILL_SIZES:
        child.resize(size)
        for screen in advise(child, secrets):
            assert child.layout_faults() == [], (size, screen)
            if (size, screen) in (("phone", "refused"), ("laptop", "told")):
                assert child.serious_findings() == []
        child.press("Tell a rule", "Take back", "Done")
    # These rules are wrong about the computer's every thing, so its first move drops them all.
    held = " or ".join(
        f'name = "{thing}"' for thing in team("person", "learner", rings=KINDS, seed="2").state.hands[1]
    )
    child.resize("phone")
    child.press("Tell a rule", "Type it")
    for ring, secret in enumerate(secrets):
        child.do(f"ring:{ring}", f"type:({secret.text}) xor ({held})", "tell")
    child.press("Done", "Next")
    child.sees("Owl dropped your rules for Attribute, Word and Context.")
    assert child.layout_faults() == []
    child.press("Tell a rule", "Pick a rule")
    for ring, secret in enumerate(secrets):
        child.do(f"ring:{ring}", f"pick:{secret.text}")
    child.press("Done")
    child.sees("Press Next to let Owl play.")


def test_the_companion_holds_still_while_a_thing_is_chosen(student, classroom):
    child = student("phone", kind=QuickStudent, reduced_motion="reduce").visit(classroom.url)
    child.press(f"Play: {TITLE}", "Table companion", "Start", "Let’s play")
    for size, thing in zip(STILL_SIZES, ("comet", "a pair of very long tube socks", "dog"), strict=True):
        child.resize(size)
        child.do("search:ca", "card:cat", f"search:{thing}")
        child.sees(f"Tap where “{thing}” ended up.")
        assert child.layout_faults() == [], size
        child.use(region(child, 1))
