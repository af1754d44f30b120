"""Code that several features share."""
