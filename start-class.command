#!/bin/sh
# Opens the classroom to the devices on this network. On a Mac, double-click it.
cd "$(dirname "$0")" && python3 run.py serve --lan || { echo "Press Enter to close this."; read -r _; }
