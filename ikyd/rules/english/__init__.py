"""Rules, and the reasons for their answers, in English."""
