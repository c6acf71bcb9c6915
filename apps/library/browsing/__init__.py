"""The list of items: what it holds, its order, its rows and its filter controls."""
