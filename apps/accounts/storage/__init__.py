"""Running out of room: how to tell, and what is kept back for the operator."""
