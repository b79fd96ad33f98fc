"""Store an import, write an export, and the admin's pages for both."""
