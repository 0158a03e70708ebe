"""These helpers put a published page in the frame that the manual gives."""

import re
from contextlib import contextmanager
from pathlib import Path

from tests.servers import static_host

MANUAL = Path(__file__).parents[3] / "docs/publishing.md"
COURSE = """<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">
<body style="margin: 0"><div style="height: 220px"><input autofocus></div>
{}<div style="height: 2000px"></div>"""


@contextmanager
def framed(pupil, folder, address, *, without=()):
    """Opens a course's page on another site, which has the manual's frame without some of its words."""
    frame = re.search(r"<iframe.*</iframe>", MANUAL.read_text(encoding="utf-8"), re.DOTALL)[0]
    frame = re.sub(r'src="[^"]*"', f'src="{address}"', frame)
    for word in without:
        frame = re.sub(rf' {word}(?=[ "])', "", frame)
    (folder / "course.html").write_text(COURSE.format(frame), encoding="utf-8")
    with static_host(folder) as course:
        pupil.page.goto(course.replace("127.0.0.1", "localhost") + "course.html")
        inside = pupil.page.frame_locator("iframe")
        pupil.window = inside.locator(".ikyd.window").first
        yield inside


def resize(pupil, height):
    pupil.page.locator("iframe").evaluate(f"frame => frame.height = {height}")
    pupil.page.frames[1].wait_for_function(f"innerHeight === {height}")
