"""What stands between a request and its view, so that it acts once and for the right player."""
