"""Names for groups of keywords."""

from kwcat.naming.choice import Keywords, name_groups, name_parts

__all__ = ["Keywords", "name_groups", "name_parts"]
