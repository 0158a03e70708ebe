"""These are the types of answer. Each has a draft, a macro in answers.html.j2, and a form on paper."""
