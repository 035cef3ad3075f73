"""Word forms, lexicons, language detection and tokenizing."""
