"""Every effect."""
