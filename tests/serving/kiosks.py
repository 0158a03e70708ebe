"""These helpers build a kiosk as the server does, and hand it over as the JSON that a kernel reads."""

from msgspec import json

from ikyd.screens.kiosk.kiosk import Kiosk
from ikyd.screens.kiosk.resolving import kiosk_of
from ikyd.screens.kiosk.screen import KioskScreen
from tests.samples import library


def kiosk_screen(*names, data=None, booklet_of=None, **words):
    kiosk = kiosk_of([*map(str, names)], data or library().data, booklet_of, **words)
    return KioskScreen(json.decode(json.encode(kiosk), type=Kiosk))
