"""The one Study button. It starts ordinary sessions, one after another."""
