"""These helpers play each game at random, and often badly, and pass all that it says to the checks."""

from dataclasses import replace
from math import isclose, log2, prod
from random import Random
from types import SimpleNamespace

import ikyd
from ikyd.common.activity import Activity, Running
from ikyd.games.dealing import names_of, reshuffle
from ikyd.games.doubtful_entries import why_none_is_left
from ikyd.games.learners import thoughts
from ikyd.games.line import companion as line_companion
from ikyd.games.line import explaining as line_words
from ikyd.games.line import keeper
from ikyd.games.line import moves as line_moves
from ikyd.games.line import players as line_players
from ikyd.games.line.record import Exchange
from ikyd.games.rings import companion as rings_companion
from ikyd.games.rings import explaining as rings_words
from ikyd.games.rings import moves as rings_moves
from ikyd.games.rings import players as rings_players
from ikyd.games.rings import reviewing as rings_reviewing
from ikyd.games.rings.board import region_of
from ikyd.games.rings.kinds import Ring
from ikyd.games.rings.views import view_of
from ikyd.games.rules_left import twins_note
from ikyd.games.seats import STRENGTHS
from ikyd.games.who.dealing import WhoDeal
from ikyd.games.who.game import WhoGame
from ikyd.games.who.moves import Ask, Name
from ikyd.games.who.reviewing import review_of
from ikyd.screens.games.line import LineScreen
from ikyd.screens.games.line_companion import LineCompanionScreen
from ikyd.screens.screen import DisplayOptions
from tests.findings.games import review_checks, turn_checks
from tests.findings.games.by_hand import (
    allows,
    expected,
    last_of,
    left_in_line,
    left_in_ring,
    one_of_each,
    says,
    with_lasts,
)
from tests.findings.games.review_checks import GamePlayed, MoveMade
from tests.findings.games.turn_checks import LineEntries, News, RingEntries, Turn, WrongPick
from tests.games.line import tables as line
from tests.games.rings import tables as rings

hear = turn_checks.checks.hear
MOST_TURNS = 16
OFF_THE_LIST = ("number in (2, 5) or character = goat", "color = pink and number != 4")
# On the things, a rule often can't say. The last two of these are twins.
ARGUABLE = ikyd.hypotheses(rings.DECK, [rings.ALIVE, "legs", "not alive", "not (alive and alive)"])


def hear_review(review, game):
    """Checks a review's sentences, and the counts and the bits that stand beside them."""
    for move, made in zip(review.moves, game.moves, strict=True):
        assert ([*move.counts_before], [*move.counts_after]) == (made.before, made.after)
        assert move.gained is None or abs(move.gained - made.gained) < 1e-9
        assert not (made.is_last and move.skill is not None)
        made.remark = move.remark
        review_checks.checks.hear(made, move.remark)
        if made.was_hinted:
            assert "could have" not in move.remark
            assert not move.shows_skill or move.skill >= 0.9
        for shown, table in zip(review.counts_of(move), made.at_the_table or made.after, strict=True):
            assert bool(shown.with_twins) == (shown.after != table)
            review_checks.checks.hear(SimpleNamespace(here=shown.after, at_the_table=table), shown.with_twins)
    # "Who is it?" has no rule cards, and shows no tallies.
    tallies = [words for _seat, words in review.tallies] if game.lists else []
    review_checks.checks.hear(game, review.verdict, review.at_the_moment, review.about_twins, *tallies)
    assert review.moment is None or review.moment.number == game.first_settled


def serves_as_well(rules, last, cards, hinted, was_safe):
    """Says whether some cards test as well as a hinted test, or else shed cards as well as the hinted ones."""

    def bits(cards):
        return expected([rules], "play", cards, last)

    def shed(cards):
        return len(cards) * sum(bool(says(rule, cards, last)) for rule in rules)

    if len(hinted) == 1 and {True, False} <= {says(rule, hinted, last) for rule in rules}:
        return len(cards) == 1 and bits(cards) > bits(hinted) - review_checks.TINY
    return was_safe or 0 < shed(hinted) <= shed(cards)


def line_as_played(rules, entries, turns, secrets):
    """`turns` has, for each entry that a known player made, their name and hand, whether they emptied it,
    and the cards that the hint advised."""
    game, left = GamePlayed([], [rules], secrets=secrets, last=last_of(entries)), rules
    for place, (entry, last) in enumerate(with_lasts(entries)):
        before, with_twins = one_of_each(left, last), left
        left = [rule for rule in left if allows(rule, entry, last)]
        after = one_of_each(left, last_of(entries[: place + 1]))
        made = MoveMade(
            [len(before)], [len(after)], expected=expected([before], entry.kind, entry.cards, last)
        )
        made.at_the_table = [len(left)]
        if place in turns:
            made.who, hand, made.is_last, hinted = turns[place]
            made.promises = {card.name: expected([before], "play", (card,), last) for card in hand}
            if entry.kind == "trade":
                made.was_safe = not any(rule.fits(card, last) for rule in before for card in entry.cards)
            else:
                made.was_safe = all(says(rule, entry.cards, last) for rule in before)
            cards = entry.cards if entry.kind == "play" else ()
            made.was_hinted = cards == hinted
            made.is_sound = made.was_hinted or serves_as_well(with_twins, last, cards, hinted, made.was_safe)
        game.moves.append(made)
    game.left = [left]
    return game


def hear_line_plans(view, rules, entries, chance):
    """Hears the hint and one computer's reason, and returns their plans."""
    turn = Turn(rules, left_in_line(rules, entries), last_of(entries), view.hand, entries=entries)
    hint = line_words.hint(view)
    hear(replace(turn, cards=hint.cards), hint.nudge, *hint.reasons, twins_note(view.seen))
    assert bool(twins_note(view.seen)) == bool(turn_checks.are_only_twins(turn))
    strength = chance.choice([*STRENGTHS, "cautious"])
    mind = line_players.MINDS.get(strength)
    ideas = thoughts(mind, view.seen, chance) if mind else None
    plan = line_players.plan(strength, view, chance, ideas)
    turn = replace(turn, cards=plan.cards, strength=strength)
    if ideas:
        turn = replace(turn, ideas=ideas.rules, remembered=ideas.remembered)
        hear(turn, ideas.sentence)
    hear(turn, line_words.why(plan, view.seen))
    return [line_players.by_reason(view), plan, line_players.at_random(view, chance)]


def _line_rules(chance):
    return chance.choice(
        [line.RULES, line.RULES, ikyd.hypotheses(line.DECK, chance.sample([*line.RULES], 6))]
    )


def play_line(seed, *, follows_hints=False):
    """A person keeps the secret, which may be off the list, and in some games gives wrong answers."""
    chance = Random(seed)
    listed = _line_rules(chance)
    rules = list(listed)
    secret = chance.choice([line.PINK, chance.choice(OFF_THE_LIST), *chance.sample(rules, 3)])
    match = line.dealt(secret, seed, ["person"] * chance.choice([1, 1, 2, 3]), listed, keeper="person")
    screen = LineScreen(match, "", DisplayOptions())
    carelessness = chance.choice([0, 0, 0.2])
    match.play(keeper.opening(match.game))
    first = (match.state.seen.last,)
    hear(News("", "first", added=names_of(first)), screen.names()["news"])
    entries, turns = [Exchange("first", first, first)], {}
    while match.state.phase == "turn" and len(entries) < MOST_TURNS:
        seat = match.state.turn
        view, who = match.view(seat), match.seats[seat].name
        plans = hear_line_plans(view, rules, entries, chance)
        plan = plans[0] if follows_hints else chance.choice(plans)
        match.play(plan.move(seat))
        laid = Exchange("play" if plan.cards else "trade", plan.cards or view.hand)
        added = keeper.verdict(match.game.secret, laid, last_of(entries), chance).added
        if chance.random() < carelessness:
            added = () if added else names_of(plan.cards or view.hand[:1])
        match.play(line_moves.Verdict(added))
        hear(News(who, laid.kind, names_of(laid.cards), added), screen.names()["news"])
        turns[len(entries)] = who, view.hand, not match.state.hands[seat], line_words.hint(view).cards
        entries.append(replace(laid, added=tuple(map(line.DECK.card, added))))
    wrong_picks = []
    while match.state.phase == "pick":
        assert screen.names()["wrong_picks"] == []
        seat = match.state.turn
        pick = line_players.pick("random", match.view(seat), chance)
        is_right = match.state.offer[pick.place] == match.game.secret
        match.play(pick)
        names, who = screen.names(), match.seats[seat].name
        if is_right:
            assert names["ending"] in (f"{who} wins!", f"{who} win!")
        else:
            hear(News(who, "wrong pick"), names["news"], names["ending"])
            wrong_picks.append(WrongPick(who, match.state.offer[pick.place], match.game.secret, entries))
    for wrong_pick, why in zip(wrong_picks, screen.names()["wrong_picks"], strict=True):
        hear(wrong_pick, why)
    review = match.review()
    hear_review(review, line_as_played(rules, entries, turns, (match.game.secret,)))
    return review


def play_line_companion(seed):
    """Someone enters plays, runs and trades, of which some are wrong, and then undoes or changes some."""
    chance = Random(seed)
    listed = _line_rules(chance)
    rules = list(listed)
    secret = chance.choice(rules)
    running = Running(line_companion.LineCompanion(listed))
    screen = LineCompanionScreen(running, "", DisplayOptions(panel="count"))
    pile = chance.sample(line.DECK.cards, len(line.DECK))
    pile.sort(key=lambda card: secret.fits(card) is False and chance.random() < 0.3)
    entries = []
    for _entry in range(chance.randint(3, 10)):
        kind = chance.choice(["play", "play", "trade"]) if entries else "first"
        count = chance.choice([1, 1, 2, 3]) if entries else 1
        entry = Exchange(kind, tuple(pile.pop(0) for _card in range(count)))
        added = keeper.verdict(secret, entry, last_of(entries), chance).added
        if chance.random() < 0.15:
            added = () if added else names_of(entry.cards[:1] if kind == "trade" else entry.cards)
        added = added if entries else names_of(entry.cards)
        screen.play(line_companion.Enter(kind, names_of(entry.cards), added))
        entries.append(replace(entry, added=tuple(map(line.DECK.card, added))))
        if len(entries) > 2 and chance.random() < 0.15:
            place = chance.randrange(1, len(entries))
            screen.play(line_companion.Strike(place))
            del entries[place]
        notes = LineEntries(rules, entries)
        doubts = screen.names()["doubts"]
        assert bool(doubts) == (not notes.left)
        hear(notes, *doubts, screen.announcement)
    hear_review(screen.review(), line_as_played(rules, entries, {}, ()))


def chance_of(lists, thing, region):
    """Returns the chance that a thing goes in a region. Where no rule can say, it is a toss of a coin."""

    def share(rules, is_inside):
        votes = [{is_inside: 1, None: 0.5}.get(rule.fits(thing), 0) for rule in rules] or [0.5]
        return sum(votes) / len(votes)

    return prod(share(rules, bool(region >> ring & 1)) for ring, rules in enumerate(lists))


def _rings_as_played(lists, placements, turns, secrets):
    game, left = GamePlayed([], lists, secrets=secrets), lists
    for place, one in enumerate(placements):
        before = [*map(one_of_each, left)]
        with_twins = left
        left = [left_in_ring(rules, [one], ring) for ring, rules in enumerate(left)]
        made = MoveMade([*map(len, before)], [len(one_of_each(rules)) for rules in left])
        made.expected = expected(before, "play", (one.thing,))
        made.at_the_table = [*map(len, left)]
        if place in turns:
            made.who, hand, made.is_last, hinted = turns[place]
            made.was_hinted = hinted == (one.thing, one.tried)
            regions = range(2 ** len(lists))
            best = max(chance_of(with_twins, thing, region) for thing in hand for region in regions)
            made.is_sound = isclose(chance_of(with_twins, one.thing, one.tried), best)
            if all(before) and not one.overruled:
                made.promises = {thing.name: expected(before, "play", (thing,)) for thing in hand}
            made.was_safe = all(
                rule.fits(one.thing) is bool(one.tried >> ring & 1)
                for ring, rules in enumerate(before)
                for rule in rules
            )
        game.moves.append(made)
    game.left = left
    return game


def hear_rings_plans(view, lists, chance):
    """Hears the hint and one computer's reasons, and returns their plans."""
    placements = view.board.placements

    def turns(plan, strength="reasoner"):
        for ring, rules in enumerate(lists):
            clues = [one for one in placements if not one.overruled >> ring & 1]
            turn = Turn(
                rules, left_in_ring(rules, placements, ring), None, view.hand, (plan.thing,), placements
            )
            turn.strength, turn.ring = strength, view.board.labels[ring].name
            turn.is_inside = bool(plan.region >> ring & 1)
            turn.sides = {one.thing.name: bool(one.region >> ring & 1) for one in clues}
            if plan.thoughts:
                turn.ideas, turn.remembered = plan.thoughts[ring].rules, plan.thoughts[ring].remembered
            yield turn

    hint, hinted = rings_words.hint(view), rings_players.by_reason(view)
    assert hint.advice == f"Try “{hinted.thing}” {view.board.where(hinted.region)}."
    for turn, reason, seen in zip(turns(hinted), hint.reasons, view.hypothesis_sets, strict=True):
        hear(turn, reason, twins_note(seen))
        if hint.nudge.startswith(f"Look at {turn.ring}."):
            hear(turn, hint.nudge)
    strength = chance.choice(STRENGTHS)
    mind = rings_players.MINDS.get(strength)
    ideas = tuple(thoughts(mind, seen, chance) for seen in view.hypothesis_sets) if mind else ()
    plan = rings_players.plan(strength, view, chance, ideas)
    reasons = rings_words.reasons(plan, view.board, view.hypothesis_sets)
    for turn, reason in zip(turns(plan, strength), reasons, strict=False):
        hear(turn, reason)
    return [hinted, plan]


def play_rings(seed, *, follows_hints=False):
    """A person is the Knower, and errs at times. The first ring's list may be short, and lack its secret."""
    chance = Random(seed)
    kinds = rings.KINDS[: chance.randint(1, 3)]
    match = rings.dealt(2, kinds, seed=seed, keeper="person", coop=chance.random() < 0.3)
    game = match.game
    if chance.random() < 0.4:
        game = replace(game, rings=(Ring(game.rings[0].label, ARGUABLE), *game.rings[1:]))
    lists = [list(ring.rules) for ring in game.rings]
    state, turns = game.start(), {}
    while not state.ending and len(state.board.placements) < MOST_TURNS:
        if state.phase == "shuffle":
            state = game.apply(state, reshuffle(state.discards, chance))
        elif state.phase == "clue":
            thing = chance.choice(state.knower_hand)
            state = game.apply(state, rings_moves.GiveClue(thing.name, region_of(thing, game.secrets)))
        else:
            seat, hand = state.turn, state.hand
            plans = hear_rings_plans(view_of(game, state, seat), lists, chance)
            plan = plans[0] if follows_hints else chance.choice(plans)
            hinted = plans[0].thing, plans[0].region
            state = game.apply(state, rings_moves.Place(seat, plan.thing.name, plan.region))
            region = region_of(plan.thing, game.secrets) ^ (chance.random() < 0.1)
            state = game.apply(state, rings_moves.Verdict(region))
            turns[len(state.board.placements) - 1] = (
                match.seats[seat].name,
                hand,
                not state.hands[seat],
                hinted,
            )
    review = rings_reviewing.review_game(game, state, lambda _turn, seat: match.seats[seat])
    hear_review(review, _rings_as_played(lists, state.board.placements, turns, game.secrets))
    return review


def play_rings_companion(seed):
    chance = Random(seed)
    game = rings.dealt(2, rings.KINDS[: chance.randint(1, 2)], seed=seed).game
    companion = rings_companion.RingsCompanion(game.rings)
    lists = [list(ring.rules) for ring in game.rings]
    notes = Activity.replay(companion)
    for thing in game.pile[: chance.randint(4, 14)]:
        region = region_of(thing, game.secrets)
        notes = notes.play(rings_companion.Enter(thing.name, region ^ (chance.random() < 0.15)))
        if chance.random() < 0.1:
            notes = notes.play(rings_moves.Overrule(thing.name, notes.state.board.placements[-1].region ^ 1))
    state = notes.state
    for ring, (label, seen) in enumerate(zip(state.board.labels, state.hypothesis_sets, strict=True)):
        if not seen.alive:
            doubt = why_none_is_left(companion.doubtful_entries(state, ring), label.name)
            hear(RingEntries(lists[ring], state.board.placements, label.name, ring), doubt)
    review = rings_reviewing.review_entries(state.rings, state.board)
    hear_review(review, _rings_as_played(lists, state.board.placements, {}, ()))


def play_who(seed):
    """A player asks any question, even one that tells nothing, and names cards too soon."""
    chance = Random(seed)
    deck = ikyd.load_deck("monsters")
    left = chance.sample(deck.cards, chance.choice([2, 5, 24]))
    secret = chance.choice(left)
    game = WhoGame(deck, WhoDeal(secret=secret.name, cards=names_of(left)))
    state, moves = game.start(), []
    questions = game.questions(state.left)
    unasked = chance.sample(questions, len(questions))

    def bits(is_yes):
        """Each card is like a rule, which says yes if its own answer would be yes."""
        yes = sum(map(is_yes, left))
        return -sum(side / len(left) * log2(side / len(left)) for side in (yes, len(left) - yes) if side)

    while not state.is_over:
        made = MoveMade([len(left)], [], promises={rule.question: bits(rule.fits) for rule in questions})
        if unasked and chance.random() < 0.7:
            rule = unasked.pop()
            move, is_yes = Ask(rule.text), rule.fits
        else:
            card = chance.choice(left)
            move, is_yes = Name(card.name), card.__eq__
            made.is_last = card == secret
        made.expected = bits(is_yes)
        state = game.apply(state, move)
        left = [card for card in left if is_yes(card) == is_yes(secret)]
        made.after = [len(left)]
        moves.append(made)
    hear_review(review_of(game, state), GamePlayed(moves))
