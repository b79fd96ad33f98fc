"""Importing in the admin: upload, preview, then publish or discard."""
