"""This package lists the phrases that the grammar is made of, each under one of the grammar's terminals."""
