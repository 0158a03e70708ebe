"""This package knows the classes and their students."""
