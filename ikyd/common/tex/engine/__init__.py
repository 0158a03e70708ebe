"""These modules need the libraries, which take memory. They are imported only once there is TeX to set."""
