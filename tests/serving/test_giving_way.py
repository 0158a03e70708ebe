"""A long press waits for short ones, and Ctrl-C waits for none."""

import sys
from threading import Barrier, Event, Thread

import ikyd
from ikyd.common import giving_way
from ikyd.inference.induction import explorer
from tests.clients import LightClient, run
from tests.servers import LAN_ON_LOOPBACK, running, wait_for

ENDLESS = """
import ikyd.screens.explorer as e
def endless(*_):
    print("computing", flush=True)
    while True: pass
e.ExplorerScreen.on_kind = endless
"""


def test_a_long_press_goes_on_only_when_the_short_one_has_ended(monkeypatch):
    for name, seconds in (("_LONG_SECONDS", 0), ("_PAUSE_SECONDS", 60), ("_STUCK_SECONDS", 60)):
        monkeypatch.setattr(giving_way, name, seconds)
    order, has_looked, is_clear = [], Event(), giving_way._is_clear
    monkeypatch.setattr(giving_way, "_is_clear", lambda: has_looked.set() or is_clear())

    def long_press():
        with giving_way.pressing():
            giving_way.give_way()
            order.append("long")

    with giving_way.pressing():
        (thread := Thread(target=long_press)).start()
        assert has_looked.wait(30)
        assert not is_clear()
        order.append("short")
    thread.join(30)
    assert order == ["short", "long"]


def test_one_seats_search_for_a_conflict_does_not_lock_out_anothers(monkeypatch):
    none_left = ikyd.hypotheses(ikyd.load_deck("numbers")).yes("2").no("2")
    both_inside, met = Barrier(2, timeout=30), []
    monkeypatch.setattr(explorer, "quick_conflict", lambda _seen: met.append(both_inside.wait()))
    (thread := Thread(target=lambda: explorer.ExplorerState(none_left).conflict)).start()
    assert explorer.ExplorerState(none_left).conflict is None
    thread.join(30)
    assert sorted(met) == [0, 1]


def test_ctrl_c_ends_the_server_while_a_seat_computes_for_ever():
    async def visit(server):
        pupil = await LightClient(server.here).join()
        await pupil.press("open", "tool/explorer")
        await pupil.request("kind", "4")

    with running("serve", "--lan", command=(sys.executable, "-c", ENDLESS + LAN_ON_LOOPBACK[-1])) as server:
        run(visit(server))
        wait_for(lambda: "computing" in server.output, "the endless press")
        assert server.stop() == 0
        assert "Traceback" not in server.output
