"""A kind of work says how it begins, resumes, is known again, is marked and shows habits."""
