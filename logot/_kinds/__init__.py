"""Kind folders: their files, their signature, and whether their parts fit."""
