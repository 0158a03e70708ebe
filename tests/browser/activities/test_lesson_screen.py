"""A served lesson can be seen, heard and played in a real browser, and gives nothing away."""

import re

import pytest
from jupyter_server.services.kernels.connection.base import deserialize_msg_from_ws_v1
from playwright.sync_api import expect

from tests.browser.student import KeyboardStudent
from tests.samples import EVERY_KIND, lesson_text

NO_IS_A_CLUE = "Start: A “no” is a clue"


def test_a_whole_lesson_by_mouse(student, classroom):
    pupil = student().visit(classroom.url)
    assert "import" not in pupil.page.inner_text("body")
    pupil.press(NO_IS_A_CLUE)
    for screen in pupil.play("a-no-is-a-clue", well=True):
        assert pupil.layout_faults() == [], screen
        if screen == "03-cross-out-outcome":
            expect(pupil.window.locator(".panel h3")).to_have_text("4 of these 8 rules are still possible")
            expect(pupil.tile("Animals")).to_contain_text("A goat is an animal, but clue 2 does not fit.")
            expect(pupil.window.locator(".chart b")).to_have_text(["8", "6", "4"])
            expect(pupil.window.get_by_role("status")).to_contain_text("You found both rules")
            assert pupil.page.evaluate("Promise.all([...document.images].map(one => one.decode()))")
    expect(pupil.stage).to_contain_text("Right on the first try: 7 of 7.")


@pytest.mark.slow
def test_a_whole_lesson_by_keyboard(student, classroom):
    pupil = student(kind=KeyboardStudent).visit(classroom.url)
    pupil.press("Start: Can we tell yet?")
    for screen in pupil.play("can-we-tell-yet", well=True):
        assert pupil.window.evaluate("root => root.contains(document.activeElement)"), screen
    expect(pupil.stage).to_contain_text("Right on the first try: 8 of 8.")
    pupil.press("Start again")
    expect(pupil.button("No, keep going")).to_be_focused()
    pupil.key("Escape")
    expect(pupil.window.get_by_role("alertdialog")).to_have_count(0)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("size", "door"), [("1280x720", "Whole class"), ("1024x768", "Start"), ("360", "Start")]
)
def test_every_kind_of_screen_fits_and_passes_axe(student, classroom, size, door):
    pupil = student(size, has_touch=True, reduced_motion="reduce").visit(classroom.url)
    assert (pupil.layout_faults(), pupil.serious_findings()) == ([], [])
    pupil.answered(pupil.found(f"{door}: Can we tell yet?").tap)
    kinds = set()
    for screen in pupil.play("can-we-tell-yet", well=False):
        assert pupil.layout_faults() == [], screen
        if (kind := screen.lstrip("0123456789")) not in kinds:
            kinds.add(kind)
            assert pupil.serious_findings() == [], screen
    expect(pupil.stage).to_contain_text("Right on the first try: 0 of 8.")
    pupil.press("Start again")
    assert pupil.serious_findings() == []


def test_a_clicker_runs_the_projector(student, classroom):
    teacher = student().visit(classroom.url)
    teacher.press("Whole class: Cross it out")
    teacher.page.evaluate("document.activeElement.blur()")
    teacher.key("PageDown")
    teacher.key("ArrowRight")
    teacher.use(teacher.tile("Blue"))
    expect(teacher.window.locator(".fallen")).to_have_count(0)
    teacher.key("PageDown")
    expect(teacher.window.locator(".fallen")).to_have_count(1)
    teacher.key("PageUp")
    expect(teacher.window.locator(".fallen")).to_have_count(0)
    size = "prompt => parseFloat(getComputedStyle(prompt).fontSize)"
    large = teacher.stage.locator(".prompt").evaluate(size)
    teacher.press("Whole class")
    assert large > 1.1 * teacher.stage.locator(".prompt").evaluate(size)


VOICES = """
window.spoken = [];
window.voices = [{ name: "cloud", lang: "en-US", localService: false, default: true }];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
speechSynthesis.getVoices = () => voices;
speechSynthesis.speak = (one) => spoken.push([one.voice.name, one.text]);
speechSynthesis.cancel = () => spoken.splice(0);
"""


def test_read_aloud_uses_only_the_devices_own_voices(student, classroom):
    pupil = student()
    pupil.page.add_init_script(VOICES)
    pupil.visit(classroom.url).press(NO_IS_A_CLUE, "Next")
    pupil.button("Read aloud").click()
    expect(pupil.window.get_by_role("alert")).to_contain_text("no voice")
    pupil.page.evaluate("voices.push({ name: 'own', lang: 'en-GB', localService: true })")
    pupil.button("Read aloud").click()
    spoken = pupil.page.evaluate("spoken")
    assert spoken[0] == ["own", "This card fits. Which rules must go?"]
    assert ["own", "Odd number"] in spoken
    pupil.press("None of them")
    assert pupil.page.evaluate("spoken") == []


def test_where_every_voice_is_the_default_a_plain_one_in_the_devices_dialect_reads(student, classroom):
    pupil = student(locale="en-GB")
    pupil.page.add_init_script(VOICES)
    pupil.visit(classroom.url).press(NO_IS_A_CLUE, "Next")
    for name, maker, dialect in [
        ("Bad News", "speech.synthesis.voice", "en-US"),
        ("Grandpa", "eloquence.en-GB", "en-GB"),
        ("Samantha", "voice.compact.en-US", "en-US"),
        ("Daniel", "voice.compact.en-GB", "en-GB"),
    ]:
        voice = {"name": name, "voiceURI": f"com.apple.{maker}.{name}", "lang": dialect}
        pupil.page.evaluate("voice => voices.push({ ...voice, localService: true, default: true })", voice)
    pupil.button("Read aloud").click()
    assert pupil.page.evaluate("spoken[0][0]") == "Daniel"


def test_a_double_click_is_one_press(student, classroom):
    pupil = student().visit(classroom.url)
    pupil.press("Start: Cross it out")
    pupil.press("Next")
    pupil.window.locator("[data-key=go]").dispatch_event("click", {"detail": 2})
    pupil.press("Whole class")
    expect(pupil.window.locator(".steps")).to_contain_text("Step 2 of")


def test_nothing_received_depends_on_the_secret_before_its_reveal(student, own_classroom):
    server, data = own_classroom
    heard, animals, endings = [], [], []
    for secret in ("color = pink", "number is odd"):
        (data / "lessons/every.toml").write_text(lesson_text(*EVERY_KIND, title="Every", secret=secret))
        pupil = student()
        source = pupil.page.goto(server.url).text()
        pupil.press(
            "Start: Every",
            "Next",
            "None of them",
            "Next",
            "Yes",
            "Check",
            "Next",
            "pink cat 5",
            "Check",
            "Next",
        )
        pupil.test_card("green goat 2")
        pupil.press("I’m done", "Next")
        pupil.use(pupil.tile("Pink"))
        # Headers hold ids and times. Every message's content, on every channel, must match.
        contents = [b"".join(deserialize_msg_from_ws_v1(frame)[1][3:]).decode() for frame in pupil.received]
        # ipywidgets sometimes grumbles as it closes its own start-up channel.
        contents = [text for text in contents if "No such comm" not in text]
        told = [source, pupil.window.inner_html(), *sorted(set(contents))]
        heard.append(told)
        animal = pupil.window.locator(".nickname img")
        animals.append(
            f'"{animal.get_attribute("data-picture")}": ?"{re.escape(animal.get_attribute("src"))}"'
        )
        assert any("Step 6 of 6" in text for text in contents)
        pupil.press("Check")
        endings.append(pupil.stage.inner_text())
    # IPython's banner has a random tip. Each student has a nickname, and each work and request an id.
    chance = r'[0-9a-f-]{32,}|every/\d+|Tip: .*?\\n|<p class=.?"(?:nickname|whose).*?</p>|"answered": ?"\w*"'
    # One student's animal may also be a picture that both are sent, so neither animal is compared.
    either_animal = "|".join(animals)
    pictures = f"(, ?)(?:{either_animal})|(?:{either_animal})(, ?)?"
    first, second = (
        sorted({re.sub(chance, "", re.sub(pictures, "", text)) for text in told}) for told in heard
    )
    assert first == second
    assert ["That is it!" in ending for ending in endings] == [True, False]


def test_text_from_a_file_or_a_student_stays_text(student, own_classroom):
    pupil = student().visit(own_classroom[0].url)
    pupil.press("Start: <b>Tags</b>")
    expect(pupil.stage).to_have_text("<b>x</b> ![](/x.png)")
    pupil.press("Next", "None of them")
    expect(pupil.stage).to_contain_text("“<b>plain</b>” must go")
    expect(pupil.stage.get_by_alt_text("<b>x</b>")).to_be_visible()
    pupil.press("Next")
    field = pupil.window.get_by_label("Your rule")
    field.press_sequentially('"><b>x</b>')
    field.press("Enter")
    expect(pupil.stage).to_contain_text('In the rule “"><b>x</b>”')
    expect(field).to_have_value('"><b>x</b>')
    expect(field).to_be_focused()


@pytest.mark.slow
def test_sixty_rules_are_folded_and_stay_as_they_were_left(student, own_classroom):
    pupil = student().visit(own_classroom[0].url)
    pupil.press("Start: Sixty")
    expect(pupil.window.locator(".tile:visible")).to_have_count(0)
    pupil.window.get_by_text("Color: 6 possible before").click()
    pupil.use(pupil.tile("Blue"))
    expect(pupil.window.locator(".tile:visible")).to_have_count(6)
    pupil.press("Check")
    expect(pupil.tile("Green")).to_contain_text("Look again")
    pupil.press("Next")
    expect(pupil.stage).to_contain_text("At least one of these does not fit.")
    assert pupil.serious_findings() == []
