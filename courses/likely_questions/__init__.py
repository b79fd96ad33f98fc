"""The questions that students might ask of each section, as a course folder lists them."""
