"""From a teacher's workbook to a saved lesson, for the tests and the screenshots."""

from tests.samples import ANIMALS, workbook


def make(teacher):
    """Yields a name at each screen on the way."""
    yield "start"
    rows = [["Year 4 animals"], [], *ANIMALS]
    file = {"name": "Our Animals.xlsx", "mimeType": "application/zip", "buffer": workbook(rows)}
    teacher.answered(lambda: teacher.window.get_by_label("Choose a file").set_input_files(file))
    teacher.sees("Our Animals: 26 cards")
    yield "columns"
    teacher.select("Read Weight (kg) as", "left out")
    teacher.press("Rule cards")
    teacher.press("Strike: The animal has no fur.")
    teacher.fill("Your wording for: The animal lays eggs.", "Egg layers")
    teacher.fill("Add a rule", "legs = 6 and flies")
    teacher.press("Add")
    yield "rules"
    teacher.press("Save the deck")
    teacher.select("Secret", "Egg layers")
    teacher.press("↑: Make clue 2 earlier")
    teacher.fill("Prompt of clue 1", "Look <b>closely</b>. Which rules go?")
    teacher.fill("Title", "Who lays eggs?")
    yield "lesson"
    teacher.press("Preview as a student", "Next")
    teacher.sees("Look <b>closely</b>.")
    yield "preview"
    teacher.press("Back to the maker", "Save the lesson")
    teacher.sees("is now on the home page")
    teacher.press("Save the lesson")
    yield "replace"
    teacher.press("No, go back")
