"""A preview is the kiosk itself, under a bar that leads back to its set-up."""

import json
import re
from pathlib import Path

from markupsafe import escape

from ikyd.common.errors import IkydError, within
from ikyd.common.translation import _
from ikyd.screens.booklets.booklet import Booklet
from ikyd.screens.kiosk.kiosk import Kiosk
from ikyd.screens.kiosk.screen import KioskScreen
from ikyd.screens.screen import Screen


def unrun_booklet(path: Path) -> Booklet:
    """Returns a stand-in for a notebook, since running one would hold up the console."""
    with within(str(path)):
        try:
            cells = json.loads(path.read_bytes())["cells"]
            prose = "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "markdown")
        except (OSError, ValueError, LookupError, TypeError):
            raise IkydError(_("it is missing, or is not a notebook.")) from None
    heading = re.search(r"(?m)^# +(.+)", prose)
    words = _("Your notebook will be here. It is run when you make the file, or serve the kiosk.")
    return Booklet(path.stem, heading[1] if heading else path.stem, [f"<p>{escape(words)}</p>"])


class KioskPreviewScreen(Screen):
    template = "console/kiosk_preview"
    wraps_child = True

    def __init__(self, kiosk: Kiosk) -> None:
        super().__init__()
        self.show(KioskScreen(kiosk))
