"""What every layer needs: errors, translation, settings, the activity log, bitsets and seeded chance."""
