@echo off
rem Opens the classroom to the devices on this network. Double-click it.
rem It names its folder, because cd refuses one on a network, as Documents often is at a school.
py "%~dp0run.py" serve --lan || pause
