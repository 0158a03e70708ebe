"""Each `…_checks` module says what must be true of some sentences about logic."""
