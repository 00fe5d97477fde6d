"""The rules for ISBNs, ISSNs, LCCNs, OCLC numbers and local record numbers."""
