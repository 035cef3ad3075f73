"""What a user does. The window and the command line call the same functions."""
