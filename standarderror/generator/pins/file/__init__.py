"""The pin file, which is TOML."""
