"""Import and export of deal files. Only `settling` and `worker` import the solver."""
