"""The installation's storage: whether it has room, what fills it, and its daily backups."""
