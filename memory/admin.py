"""Importing it registers its pages."""

from importlib import import_module

import_module("memory.rules.admin")
