"""The notebooks' exercises: a seed sets each task, and the engine marks the answer."""
