"""Store a transformed collection, load it into the DLME site, and mail its report."""
