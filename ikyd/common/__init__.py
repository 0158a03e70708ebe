"""This package holds what every layer needs: errors, translation, settings, logs, bitsets and chance."""
