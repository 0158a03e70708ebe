"""This module remakes the pictures in the README and docs/."""

import io
import re
import tempfile
from pathlib import Path

import pypdfium2
from PIL import Image

from ikyd.drawing.paper.printing import PrintOptions, pdf_of
from tests.browser.notebooks.jupyterlab import notebook_of, open_notebook, run_cell
from tests.browser.walks import console_walks, maker_walks, rings_walks
from tests.samples import load_lesson
from tests.servers import running

PICTURES = Path(__file__).parents[2] / "docs" / "pictures"


def keep(picture, name):
    """With 256 colors a picture is a third of the size."""
    picture.convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=2).save(
        PICTURES / f"{name}.png", optimize=True
    )


def photograph(viewer, name):
    viewer.page.mouse.move(0, 0)
    keep(Image.open(io.BytesIO(viewer.page.screenshot(animations="disabled"))), name)


def of_paper():
    lesson = load_lesson("cross-it-out")
    pages = [
        pypdfium2.PdfDocument(pdf_of(lesson, PrintOptions([part])))[0].render(scale=0.9).to_pil()
        for part in ("worksheet", "guide", "cards")
    ]
    (width, height), gap = pages[0].size, 12
    sheet = Image.new("RGB", (len(pages) * (width + gap) + gap, height + 2 * gap), "#d8d5e0")
    for place, page in enumerate(pages):
        sheet.paste(page, (gap + place * (width + gap), gap))
    keep(sheet, "paper")


def of_the_readmes_example(arrive):
    code = re.search(r"(?s)```python\n(.*?)\n```", (PICTURES.parents[1] / "README.md").read_text("utf-8"))[1]
    with tempfile.TemporaryDirectory() as folder, running("lab", folder) as server:
        notebook_of(Path(folder, "notebooks", "clues.ipynb"), code)
        reader = arrive(None)
        open_notebook(reader, server, "clues")
        run_cell(reader, 0)
        reader.press("Next", "Next")
        reader.page.mouse.move(0, 0)
        keep(Image.open(io.BytesIO(reader.page.locator(".jp-CodeCell").screenshot())), "stepper")


def of_logic(student):
    student.press("Start: Does it follow?")
    next(screen for screen in student.play("does-it-follow", well=True) if screen == "03-rule-out-outcome")
    photograph(student, "logic")


def remake(arrive):
    of_paper()
    of_the_readmes_example(arrive)
    with running("serve") as server:
        student = arrive(server.url)
        photograph(student, "home")
        student.press("Start: A “no” is a clue", "Next")
        for labels in (["Blue", "Food"], ["Animals"]):
            for label in labels:
                student.use(student.tile(label))
            student.press(*["Check", "Next"][: len(labels)])
        photograph(student, "lesson")

        of_logic(arrive(server.url))

        student = arrive(server.url)
        rings_walks.set_up(student, rings_walks.TITLE, "Play alone", seed=3)
        student.go()
        student.press("Let’s play")
        for well in (True, False, False, False, False):
            rings_walks.place(student, rings_walks.secrets_of(3, 2), well=well)
            rings_walks.wait_out(student)
        photograph(student, "rings")

        teacher = arrive(server.console)
        teacher.press("Make")
        next(screen for screen in maker_walks.make(teacher) if screen == "lesson")
        maker_walks.write_step(teacher, 2, "Look at its facts. Which rules go?")
        photograph(teacher, "maker")
    for screen, viewer in console_walks.thirty(arrive):
        if screen == "grid":
            photograph(viewer, "console")
            break
