"""What the tests share: tiny hathifiles, a warehouse to run commands on, and loopback servers."""
