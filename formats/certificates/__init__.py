"""The PDF of a certificate, and its fonts."""
