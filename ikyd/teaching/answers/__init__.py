"""These are the types of answer. Each has a draft, a macro in templates/answers/, and a form on paper."""
