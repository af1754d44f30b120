"""The run's socket: its messages, its consumer and the writer that stores moves."""
