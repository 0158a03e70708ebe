"""This package keeps the arguments that a teacher enters, reads them, and makes them a lesson."""
