"""Things in Rings: Finders place things in a Venn diagram whose rings each have a secret rule."""
