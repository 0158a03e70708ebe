"""A lesson and a game play in Firefox and WebKit, through Selenium, as Playwright drives only its own."""

import json
import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

import ikyd
from ikyd.teaching.lessons.checking import walk
from tests.presses import key_presses
from tests.samples import load_lesson
from tests.servers import IKYD, LAN_ON_LOOPBACK, publish, running, static_host

pytestmark = pytest.mark.slow


def needed(path, what):
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed: see .ci/run.")
    return str(path)


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = needed(shutil.which("firefox-esr") or shutil.which("firefox"), "Firefox")
    options.add_argument("-headless")
    service = webdriver.FirefoxService(needed(shutil.which("geckodriver"), "geckodriver"))
    with webdriver.Firefox(options, service) as driver:
        yield driver


@contextmanager
def webkit():
    options = webdriver.WebKitGTKOptions()
    options.binary_location = needed(next(Path("/usr/lib").glob("*/webkit*/MiniBrowser"), None), "WebKitGTK")
    options.add_argument("--automation")
    command = [needed(shutil.which("Xvfb"), "Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            environment = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            path = needed(shutil.which("WebKitWebDriver"), "WebKitWebDriver")
            with webdriver.WebKitGTK(options, webdriver.WebKitGTKService(path, env=environment)) as driver:
                yield driver
        finally:
            screen.terminate()


class Player:
    def __init__(self, driver):
        self.driver, self.wait = driver, WebDriverWait(driver, 60, 0.02)

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, f".ikyd.window{selector}")

    def one(self, selector):
        return self.wait.until(lambda _driver: self.all(selector))[0]

    def answered(self, act):
        serial = self.one("").get_attribute("data-serial")
        act()
        self.one(f':not([data-serial="{serial}"], [aria-busy])')

    def press(self, *selectors):
        for selector in selectors:
            control = self.one(f" {selector}")
            self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", control)
            self.answered(control.click)

    def answer(self, steps):
        for step in steps:
            if step.step.kind == "explain":
                self.answered(lambda: self.one(" textarea").send_keys("It may be wrong."))
            elif step.step.kind == "conjecture":
                for press in key_presses(step)[:-1]:
                    do, _colon, value = press.partition(":")
                    with_value = f"[data-value={json.dumps(value)}]" if value else ""
                    self.press(f"[data-do={do}]{with_value}")
            else:
                self.press(*(f"[data-value={json.dumps(value)}]" for value in step.key or ()))
            self.press(*["[data-key=go]"] * (2 if step.key and step.step.kind != "conjecture" else 1))


@pytest.fixture(scope="module", params=[firefox, webkit])
def driver(request):
    with request.param() as driver:
        driver.set_window_size(1280, 900)
        yield driver


@pytest.mark.parametrize("options", [["--lan"], []], ids=["light seat", "Voila"])
def test_a_lesson_and_a_game_are_played_to_the_end(driver, options):
    with running("serve", *options, command=LAN_ON_LOOPBACK) as server:
        driver.get(server.here)
        player = Player(driver)
        player.press('[data-value="induction/7"]', "[data-do=open][data-value=cross-it-out]")
        player.answer(walk(load_lesson("cross-it-out")))
        assert "Right on the first try: 7 of 7." in player.one(" .stage").text

        player.press("[data-key=go]", "[data-do=back]", "[data-value=games]")
        player.press('[data-do=open][data-value="game/rings"]', "[data-do=start]", "[data-do=close]")
        lines = [
            [name.value_of_css_property(f"text-decoration-{part}") for part in ("line", "style")]
            for name in player.all(" .ring-label b")
        ]
        assert lines == [["underline", "solid"], ["underline", "dashed"]]
        for _turn in range(80):
            stage = player.one(" .screen:not(:has([data-auto]))").get_attribute("data-stage")
            if stage == "waiting":  # After a miss, the Knower's clue waits for a press.
                player.press("[data-do=step]")
            elif stage == "turn":
                player.press(*["[data-do=hint]"] * 2, ".hinted[data-do=thing]", ".hinted[data-do=region]")
        assert player.all(" .screen:is([data-stage=guess], [data-stage=over])")
        driver.get("about:blank")


# Selenium can't follow a download, so this takes the file from the link as it is pressed.
CATCH_THE_FILE = """const made = URL.createObjectURL;
URL.createObjectURL = (blob) => (blob.text().then((text) => (window.saved = text)), made(blob));
HTMLAnchorElement.prototype.click = () => {};"""


def test_homework_is_done_with_the_network_off_and_handed_in(driver, tmp_path):
    """Firefox opens the single file. WebKit visits the site once, and then its host has gone."""
    player, steps, is_site = Player(driver), walk(load_lesson("cross-it-out")), driver.name != "firefox"
    publish(
        "cross-it-out", "--out", out := tmp_path / ("site" if is_site else "one.html"), "--data", tmp_path
    )
    with static_host(tmp_path) as address:
        driver.get(f"{address}site/" if is_site else out.as_uri())
        player.one("[data-serial]:not([aria-busy])")
        player.wait.until(
            lambda _driver: (
                not is_site or driver.execute_script("return !!navigator.serviceWorker.controller")
            )
        )
    player.answer(steps[:5])
    driver.refresh()
    player.one("[data-serial]:not([aria-busy])")
    assert "Step 6 of" in player.one(" header").text
    player.answer(steps[5:])
    driver.execute_script(CATCH_THE_FILE)
    player.press("[data-do=hand-in]", "[data-do=save-work]")
    (tmp_path / "work.json").write_text(
        player.wait.until(lambda _driver: driver.execute_script("return window.saved"))
    )
    subprocess.run([*IKYD, "collect", tmp_path / "work.json", "--data", tmp_path], check=True)
    assert ikyd.results(tmp_path).mark.value_counts().to_dict() == {"right": 7, "written": 1}
    driver.get("about:blank")
