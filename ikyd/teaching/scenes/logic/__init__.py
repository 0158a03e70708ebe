"""These are the scenes of arguments."""
