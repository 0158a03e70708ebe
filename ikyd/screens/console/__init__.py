"""This package has the teacher's console and the projector."""
