"""From a file, in any of its forms, to parsed lines."""
