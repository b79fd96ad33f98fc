#!/usr/bin/env python
"""The same as `pandu COMMAND`, for a checkout whose environment is already prepared."""

from pandu.cli import main

if __name__ == "__main__":
    main()
