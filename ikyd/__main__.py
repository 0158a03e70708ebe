"""Makes `python -m ikyd` the `ikyd` command."""

from ikyd.cli import main

main()
