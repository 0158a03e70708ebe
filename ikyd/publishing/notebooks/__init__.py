"""This package runs a notebook once, and makes a booklet of its prose, its outputs and its widgets."""
