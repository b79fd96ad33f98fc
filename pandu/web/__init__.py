"""The site's own middleware, and its health check."""
