"""The teacher's console and the projector."""
