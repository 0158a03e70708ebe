"""This package finds what cells mean beyond their letters: units, rough numbers, spellings and bookkeeping.

Each module rewrites a column's cells into plain ones, which `columns` then reads. The option `literal` skips
all of it, and must go on giving the same cells, since the keys of students' work are made from those.
"""
