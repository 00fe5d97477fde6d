"""The hathifiles feed: from files on disk or on the web to rows in staging."""
