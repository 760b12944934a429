"""The command line: verbs, the reporter, the preview and importers."""
