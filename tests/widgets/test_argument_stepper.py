"""A student's guesses about an argument outlast the kernel."""

import ikyd
from ikyd.screens.work_keys import key_for_argument
from tests.presses import send


def test_guesses_are_kept_for_each_argument(in_notebook):
    claim = ikyd.argument(["p → q", "q"], "p")
    send(ikyd.stepper(claim, predict=True), "forward", "expect:half")
    in_notebook()
    assert ikyd.stepper(claim, predict=True).answers.answer.tolist() == ["half"]
    assert ikyd.stepper(claim.concluding("q"), predict=True).answers.empty
    assert key_for_argument(claim) == "01ec6a650d47"  # Another key would strand what is stored.
