"""Write a course as the folder that `courses.importing` reads."""
