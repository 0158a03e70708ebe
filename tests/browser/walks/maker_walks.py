"""These walks go from a teacher's workbook or photos to a saved lesson."""

from tests.samples import ANIMALS, LEAVES, leaf_photos, photo, workbook, zipped


def choose(teacher, label, files):
    given = [
        {"name": name, "mimeType": "application/octet-stream", "buffer": data} for name, data in files.items()
    ]
    teacher.answered(lambda: teacher.window.get_by_label(label).set_input_files(given))


def finish_typing(teacher, field, text):
    field.fill(text)
    teacher.key("Enter")


def make(teacher):
    """Yields a name at each screen on the way."""
    yield "start"
    choose(teacher, "Choose files", {"Our Animals.xlsx": workbook([["Year 4 animals"], [], *ANIMALS])})
    teacher.sees("Our Animals: 26 cards")
    yield "columns"
    teacher.select("Read Weight (kg) as", "left out")
    give_other_words(teacher)
    yield "other-words"
    teacher.press("Rule cards")
    teacher.press("Strike: The animal has no fur.")
    teacher.fill("Your wording for: The animal lays eggs.", "Egg layers")
    teacher.fill("Add a rule", "legs = 6 and flies")
    teacher.press("Add")
    yield "rules"
    teacher.press("Save the deck")
    teacher.answered(lambda: teacher.window.locator("[data-input=secret]").select_option(label="Egg layers"))
    teacher.press("↑: Make step 3 earlier")
    write_step(teacher, 2, "Look <b>closely</b>. Which rules go?")
    teacher.fill("Title", "Who lays eggs?")
    yield "lesson"
    teacher.press("Preview as a student", "Next")
    teacher.sees("Look <b>closely</b>.")
    yield "preview"
    teacher.press("Back to the maker", "Save the lesson")
    teacher.sees("is now on the home page")
    teacher.press("1. Library")
    yield "library"
    teacher.press("Delete: Who lays eggs?")
    yield "delete"
    teacher.press("No, go back")


def give_other_words(teacher):
    teacher.window.locator("summary", has_text="The habitat is cave.").click()
    teacher.press("Other words: Habitat")
    for value, text in (("sea", "ocean, water, pond"), ("pond", "water")):
        box = teacher.window.get_by_label(f"For “{value}”")
        box.fill(text)
        teacher.answered(box.blur)
    teacher.sees("“pond” is already another value of this column.")
    box = teacher.window.get_by_label("For “sea”")
    box.fill("ocean, water")
    teacher.answered(box.blur)


def write_step(teacher, number, text):
    field = teacher.window.locator(f'[data-input=prompt][data-prefix="{number - 1}:"]')
    teacher.answered(lambda: field.fill(text))


def from_photos(teacher):
    # The padding makes the zip too large for one part.
    choose(teacher, "Choose files", {"Leaves.zip": zipped(leaf_photos() | {"notes.bin": bytes(2_500_000)})})
    teacher.sees("8 cards.")
    for at, title in enumerate(("Lobed", "Color")):
        teacher.fill("New column", title)
        teacher.press("Add the column")
        for name, facts in LEAVES.items():
            field = teacher.window.get_by_label(f"{title}: {name.replace('_', ' ')}", exact=True)
            teacher.answered(lambda field=field, fact=facts[at]: field.fill(fact))
    teacher.fill("What the picture shows: oak", "A green leaf with lobes")
    yield "grid"
    teacher.press("Columns")
    teacher.select("Show Color", "Students can see or know it")
    finish_typing(teacher, teacher.window.get_by_label("Each card is a"), "leaf")
    yield "photo-columns"
    teacher.press("Rule cards", "Save the deck")
    teacher.answered(lambda: teacher.window.locator("[data-input=secret]").select_option(label="Lobed"))
    teacher.window.get_by_text("Picture and notes").first.click()
    choose(teacher, "Choose a picture: step 1", {"tree.heic": photo("HEIF", seed=20)})
    teacher.fill("Title", "Leaves")
    yield "photo-lesson"
