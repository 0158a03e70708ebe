"""A logic grid has categories of items, and rules about which items go together."""
