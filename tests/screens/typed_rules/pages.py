"""These helpers read what a page says about a typed rule."""

AMBIGUOUS = "pink or green cats"


def words(part):
    return " ".join(part.text.split())


def refusal(page):
    """Returns the page's one notice."""
    (notice,) = page.select(".notice")
    return words(notice)


def examples(part):
    """Returns the name of each example card, and whether the rule is said to take it."""
    return [(one.img["alt"], "taken" in one["class"]) for one in part.select(".example:has(img)")]


def meanings(page):
    """Returns the rule's text for each meaning on offer."""
    return [option["data-value"] for option in page.select("[data-do=mean]")]


def chosen(page):
    return [option["data-value"] for option in page.select("[data-do=mean][aria-pressed=true]")]


def tapped_chips(page):
    return [words(chip) for chip in page.select(".chip[aria-pressed=true]")]
