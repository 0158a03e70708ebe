"""This package keeps work that is done away from the class, and brings it in."""
