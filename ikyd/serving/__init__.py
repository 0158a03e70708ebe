"""Runs the classroom under Voila, and JupyterLab on a teacher's own copy of the kit."""
