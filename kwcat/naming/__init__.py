"""Names for groups of keywords."""

from kwcat.naming.choice import name_groups, name_parts
from kwcat.naming.keywords import Keywords

__all__ = ["Keywords", "name_groups", "name_parts"]
