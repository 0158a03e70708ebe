"""In the console, a teacher sets up kiosks, tries them, and makes each into a file for a memory stick."""
