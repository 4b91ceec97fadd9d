"""The rooms of one process: opening them, checking on them, and closing them in good order."""
