"""Register the admin pages of the subpackages."""

from importlib import import_module

import_module("assistant.preparation.admin")
import_module("assistant.staff.inspection.admin")
import_module("assistant.voice.admin")
