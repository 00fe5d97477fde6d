"""The collections feed: from a DLME catalog's providers to records in staging."""
