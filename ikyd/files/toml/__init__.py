"""This package writes TOML with tomlkit. It is imported only for writing, so students never wait for it."""
