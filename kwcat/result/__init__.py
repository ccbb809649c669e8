"""A result as plain data, with its fits, edits and explanations."""
