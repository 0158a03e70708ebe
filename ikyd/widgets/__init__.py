"""Screens for JupyterLab and Voila, and the one widget that shows them."""
