"""The built-in kinds, as data, and the clingo worker. Private: use `logot_backends`."""
