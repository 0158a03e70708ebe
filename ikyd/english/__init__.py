"""This package holds all English grammar, both ways: it words rules, and it reads them back.

The rest of ikyd knows it only as a `Language`. None of its words is marked for translation.
"""
