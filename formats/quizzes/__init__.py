"""Quiz files: GIFT, Aiken, Moodle XML and QTI."""
