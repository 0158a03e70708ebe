"""This package is the `ikyd` command.

Each command imports what it needs when it runs, so that `ikyd check` and --help are quick.
"""

import io
import sys

import typer

from ikyd.cli import collect, material, publish, roster, servers, simulate
from ikyd.common.errors import IkydError

app = typer.Typer(
    help="Work out a secret rule from clues: lessons and games for the classroom and for JupyterLab.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)

app.command(cls=servers.NoRepeats)(servers.serve)
app.command(cls=servers.NoRepeats)(servers.lab)
app.command()(material.check)
app.command("print")(material.print_)
app.command(cls=publish.PublishCommand)(publish.publish)
app.command()(roster.roster)
app.command()(collect.collect)
app.command()(simulate.simulate)

new = typer.Typer(help="Make something new.", no_args_is_help=True)
new.command()(material.lesson)
app.add_typer(new, name="new")


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # An old Windows console can't print every name.
    try:
        app(prog_name="ikyd")
    except IkydError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
