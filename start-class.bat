@echo off
rem Opens the classroom to the devices on this network. Double-click it.
cd /d "%~dp0"
py run.py serve --lan || pause
