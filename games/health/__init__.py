"""Whether the site works: heartbeats, warning mail and the periodic clean-up."""
