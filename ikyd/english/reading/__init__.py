"""This package reads a rule from English.

`words` cuts a text into words, and `lattice` finds every phrase of the `vocabulary` among them. `parsing`
fits those phrases to the grammar in rules.lark, and the functions in `meaning` say what each fit means.
`reader` keeps the likeliest meanings, or says why there is none.
"""
