"""These helpers press a game's screen directly, which is quicker than drawing it after each press."""

# At these stages there is no move to choose, and this press goes on.
GOING_ON = {"cover": "uncover", "waiting": "step", "slip": "keep"}


def press(screen, *requests):
    for request in requests:
        do, _colon, value = request.partition(":")
        screen.act(do, value)
