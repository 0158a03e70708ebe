"""The store is one SQLite file, which holds each work and its log of moves."""
