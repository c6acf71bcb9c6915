"""Changes to many items or cards at once: in the request if they are few, and else as a job."""
