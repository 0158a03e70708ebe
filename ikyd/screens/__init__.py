"""The activities' screens, their registry, and the Presenter. It is plain Python, and knows no carrier."""
