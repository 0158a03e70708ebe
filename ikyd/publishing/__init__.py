"""This package packs activities into a page that runs Python in the browser, and so needs no server."""
