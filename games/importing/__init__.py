"""Import and export of deal files. Only `storing` and `worker` import the solver."""
