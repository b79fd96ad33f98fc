"""Registers the app's admin pages when imported."""

from importlib import import_module

import_module("memory.rules.admin")
