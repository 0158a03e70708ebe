"""This package is the maker's engine. It holds a teacher's project, plans a lesson, and keeps files."""
