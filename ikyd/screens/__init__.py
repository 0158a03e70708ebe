"""This package has every screen, the registry of activities, and the Presenter.

It is plain Python, and doesn't know whether a widget, a websocket or a published page carries its messages.
"""
