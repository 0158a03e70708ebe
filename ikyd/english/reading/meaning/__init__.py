"""This package says what each rule of the grammar means. A function has the name of the rule's alias."""
