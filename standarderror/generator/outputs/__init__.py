"""The kinds of output. Each knows how it is captured, pinned, compared and shown."""
