"""This package finds the TeX in an author’s text, and typesets it as a picture and as words to say."""
