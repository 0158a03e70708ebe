"""These are the notebooks' exercises. A seed sets each task, and the engine marks the answer."""
