"""A booklet is a notebook that has been run once, so that it can be played with no kernel."""
