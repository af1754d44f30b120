"""Signing up and signing in, with a password or a passkey, and the mail that this needs."""
