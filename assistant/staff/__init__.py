"""Pages for staff: the mentors' inbox, inspection and the curriculum inbox."""
