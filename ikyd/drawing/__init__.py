"""This package draws views as HTML and SVG, for notebook display and widgets alike."""
