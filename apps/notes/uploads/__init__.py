"""Pictures and sounds that a learner adds in the editor."""
