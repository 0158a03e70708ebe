"""In a conjecture, students make rules of their own, test cards, and announce one rule."""
