"""A pasted logic-grid puzzle is read here. Its clues get the readings that leave exactly one solution."""
