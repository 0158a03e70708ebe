"""A scene holds a secret and what remains. A step reads one, and gives a question or an outcome."""
