"""Choose the missing files, and write their new and changed lines to staging."""
