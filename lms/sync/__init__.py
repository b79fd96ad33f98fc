"""Follow a live Moodle or Canvas course, through the import."""
