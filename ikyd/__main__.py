"""This module makes `python -m ikyd` run the `ikyd` command."""

from ikyd.cli import main

main()
