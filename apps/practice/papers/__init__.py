"""Practice tests. A paper's questions are all set at once, and marked only when it is handed in."""
