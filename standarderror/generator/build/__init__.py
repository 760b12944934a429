"""The driver that every verb calls, and its cache."""
