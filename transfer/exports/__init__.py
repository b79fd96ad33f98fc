"""Write a course as the folder that `transfer.imports` reads."""
