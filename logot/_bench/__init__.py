"""Benchmarks, the pure part: data formats, generators, methods, scoring and a run's records.

A *task* is a set of *instances*. A *cell* is one task under one *approach* and one model, and an
*item* is what came of one instance in one cell. A *run* is a sweep's cells with their items.
"""
