"""GIFT, the text format in which Moodle reads and writes questions."""
