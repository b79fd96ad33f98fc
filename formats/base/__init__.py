"""What all readers of files share: decoding, errors, limits on XML, and settings."""
