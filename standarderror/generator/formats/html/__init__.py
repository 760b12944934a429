"""How each kind of token becomes HTML. A module's `prepare` runs before any is written."""
