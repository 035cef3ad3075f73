"""Finding what is wrong in sentences: by UD's validator, for Portuguese, and by saved patterns."""
