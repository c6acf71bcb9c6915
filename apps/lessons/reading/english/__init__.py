"""The terms that an English text teaches, told by how its author brings them in."""
