"""This package makes PDFs. Python says what goes on each sheet as plain data, and Typst lays it out."""
