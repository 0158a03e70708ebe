"""A kiosk runs unattended, and keeps nothing of its visitors."""
