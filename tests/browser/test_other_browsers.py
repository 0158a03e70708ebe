"""A lesson and a game in Firefox and WebKit, through Selenium, as Playwright drives only its own builds."""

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

from ikyd.teaching.checking import walk
from tests.presses import key_presses
from tests.samples import load_lesson
from tests.servers import LAN_ON_LOOPBACK, running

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
        player.press("[data-do=open][data-value=cross-it-out]")
        for step in walk(load_lesson("cross-it-out")):
            if step.step.kind == "explain":
                player.answered(lambda: player.one(" textarea").send_keys("It may be wrong."))
            elif step.step.kind == "conjecture":
                for press in key_presses(step)[:-1]:
                    do, _colon, value = press.partition(":")
                    player.press(f"[data-do={do}]" + f"[data-value={json.dumps(value)}]" * bool(value))
            else:
                player.press(*(f"[data-value={json.dumps(value)}]" for value in step.key or ()))
            player.press(*["[data-key=go]"] * (2 if step.key and step.step.kind != "conjecture" else 1))
        assert "Right on the first try: 7 of 7." in player.one(" .stage").text

        player.press(
            "[data-key=go]", '[data-do=open][data-value="game/rings"]', "[data-do=start]", "[data-do=close]"
        )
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
