"""The Sheet page: the whole character, edited in place."""
