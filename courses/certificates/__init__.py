"""Certificates: issuing and revoking them, and their pages."""
