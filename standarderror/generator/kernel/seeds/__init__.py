"""The extra work of a lecture's process under `vary`."""
