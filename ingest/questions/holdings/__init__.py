"""Match a library's holdings against the volumes."""
