"""A room as it is stored: the format of a commit, its migrations, and reading the log back."""
