"""Writes TOML with tomlkit. It is imported only when a file is written, so students never wait for it."""
