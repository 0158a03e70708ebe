"""This package has the widget that carries a screen in JupyterLab and Voila."""
