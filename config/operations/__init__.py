"""What an operator runs and watches: the server, backups, probes, metrics and logs."""
