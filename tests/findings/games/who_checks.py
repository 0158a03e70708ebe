"""These checks hold the replies of "Who is it?" against the secret and the cards that still stand."""

from dataclasses import dataclass, field

from ikyd.screens.games import who
from tests.findings.checks import Checks

checks = Checks()


@dataclass
class Play:
    """This follows a game by itself. `tried` is the rule or the card's name that was last put forward."""

    secret: object
    standing: list
    before: list = field(default_factory=list)
    moves: list = field(default_factory=list)
    tried: object = None

    def note_move(self):
        def answer(card):
            return card.name == self.tried if isinstance(self.tried, str) else self.tried.fits(card)

        self.moves.append(self.tried)
        self.before = self.standing
        self.standing = [card for card in self.before if answer(card) == answer(self.secret)]

    def answers(self, question):
        return self.tried.fits(self.secret) if question == self.tried.question else None


checks.of("who-yes")(lambda play, question: play.answers(question) is True)
checks.of("who-no")(lambda play, question: play.answers(question) is False)
checks.of("who-right-name")(lambda play, name: name == play.tried == play.secret.name)
checks.of("who-wrong-name")(lambda play, name: name == play.tried != play.secret.name)
checks.of("who-not-this-one")(lambda play, name: name not in [card.name for card in play.standing])
checks.of("who-none-out")(lambda play: play.before == play.standing)
checks.of("who-some-out")(lambda play, n: 0 < n == len(play.before) - len(play.standing))
checks.of("who-one-left")(lambda play: play.standing == [play.secret])
checks.of("who-some-left")(lambda play, n: 1 < n == len(play.standing))
checks.of("who-asked-already")(lambda play: play.tried in play.moves)
checks.of("who-not-known")(lambda play: any(play.tried.fits(card) is None for card in play.standing))
checks.of("who-no-more-questions")(lambda play: len(play.moves) >= who.MOST_QUESTIONS)
