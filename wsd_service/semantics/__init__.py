"""What follows from senses in context: substitutes, entailment, and links to a user's own entries."""
