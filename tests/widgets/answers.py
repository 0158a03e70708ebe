"""The tests of a notebook's work share these presses, which answer the lesson of the fixture `made`."""

ANSWERS = ("cross:color = blue", "check", "next", "type:Blue fell… ünd so", "check")
