"""This slow, plain judge of all, some and none tries every small world. It shares no code with ours."""

from itertools import combinations, product
from typing import NamedTuple


class Plain(NamedTuple):
    """Its shape is the textbook's A, E, I or O, or else "is" or "is not", with a name as its subject."""

    shape: str
    subject: str
    predicate: str

    def __str__(self):
        forms = {"A": "all {} are {}", "E": "no {} are {}", "I": "some {} are {}", "O": "some {} are not {}"}
        return forms.get(self.shape, f"{{}} {self.shape} {{}}").format(self.subject, self.predicate)

    def is_true(self, things, named):
        """A thing is the set of the terms that it is in."""
        if self.shape.startswith("is"):
            return has(named[self.subject], self.predicate) == (self.shape == "is")
        answers = [has(thing, self.predicate) for thing in things if has(thing, self.subject)]
        return {"A": all(answers), "E": not any(answers), "I": any(answers), "O": not all(answers)}[
            self.shape
        ]


def has(thing, term):
    return term == "things" or (term[-1] in thing) != term.startswith("non-")


def random_sentence(rng, letters="ABC", names=("Tom",)):
    subject, predicate = (rng.choice(["", "", "", "non-"]) + rng.choice(letters) for _ in range(2))
    if rng.random() < 0.2:
        return Plain(rng.choice(["is", "is not"]), rng.choice(names), predicate)
    return Plain(rng.choice("AAEEIO"), "things" if rng.random() < 0.07 else subject, predicate)


def worlds(sentences, existential_import=False):
    """Returns each world with the terms and names of these sentences, as its things and its named things."""
    names = sorted({one.subject for one in sentences if one.shape.startswith("is")})
    terms = {term for one in sentences for term in one[1:]} - {"things", *names}
    letters = sorted({term[-1] for term in terms})
    kinds = [frozenset(some) for size in range(len(letters) + 1) for some in combinations(letters, size)]
    found = []
    for things in (some for size in range(1, len(kinds) + 1) for some in combinations(kinds, size)):
        if not existential_import or all(
            any(has(one, term) for one in things) for term in {*terms, *letters}
        ):
            found += [
                (things, dict(zip(names, chosen, strict=True)))
                for chosen in product(things, repeat=len(names))
            ]
    return found


def where(sentences, among):
    return [world for world in among if all(one.is_true(*world) for one in sentences)]
