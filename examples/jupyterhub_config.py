"""JupyterHub for a school that uses ikyd. docs/jupyterhub.md has the steps.

Start it with: jupyterhub -f jupyterhub_config.py
"""

c = get_config()  # noqa: F821

# Everyone with an account on this machine may sign in. Use your school's own sign-in here, if it has one.
c.Authenticator.allow_all = True

# Each user's server opens on the classroom's home page. JupyterLab is at /user/NAME/lab.
c.Spawner.default_url = "/voila/render/ikyd/notebooks/home.ipynb"

# Each user gets their own copy of the kit. A file that they have changed is never overwritten.
c.Spawner.cmd = ["sh", "-c", 'ikyd lab --copy-only "$HOME/ikyd" && exec jupyterhub-singleuser "$@"', "-"]
c.Spawner.start_timeout = c.Spawner.http_timeout = 120
c.Spawner.args = [
    # Our page has no Jupyter furniture, and asks for nothing from the internet.
    "--VoilaConfiguration.template=ikyd",
    "--VoilaConfiguration.extension_denylist=@jupyter/nbgrader",
    "--VoilaConfiguration.extension_denylist=@jupyter-notebook/lab-extension",
    # For a page that went without a goodbye.
    "--MappingKernelManager.cull_idle_timeout=1800",
]

# The school's own lessons/ and decks/, which every user can read.
c.Spawner.environment = {"IKYD_DATA": "/srv/ikyd"}
