"""The two general readers: tokens for grids, and sentence patterns for prose."""
