"""A pack is put together in a temporary SQLite file, so that memory stays flat."""
