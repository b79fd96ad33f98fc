"""Send students' results to the platform's gradebook, by LTI's Assignment and Grade Services."""
