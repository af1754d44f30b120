#!/usr/bin/env python
"""The same commands as the installed `kabale` script."""

from config.cli import main

if __name__ == "__main__":
    main()
