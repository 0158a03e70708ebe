"""The kinds of step. Each asks its question, computes its own key, and judges an answer."""
