"""Questions that students send to their mentors, and the replies."""
