"""Text that a block printed, and how any output's words and numbers are compared."""
