"""matplotlib animations, pinned by what their frames plot."""
