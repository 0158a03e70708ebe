"""A lesson has a written form, plays as an activity, and comes with a guide for its teacher."""
