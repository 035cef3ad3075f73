"""Opening projects, reloading changed files, exporting, backing up and merging."""
