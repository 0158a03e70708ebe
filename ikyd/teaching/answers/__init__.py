"""The types of answer: each has its draft, its macro in answers.html.j2, and its form on paper."""
