"""Benchmarks, the part with effects: data files, run folders, resuming, and Dask."""
