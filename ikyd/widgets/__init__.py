"""The widget that carries a screen in JupyterLab and Voila."""
