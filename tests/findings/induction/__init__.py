"""These check the sentences of the induction steps, the panel, the stepper and the explorer."""
