"""A first lesson for any rule file, and strategy courses. Uses the engine, and never the solver."""
