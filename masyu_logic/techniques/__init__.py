"""The named rules, one file a family, and the rule set. Internal: use the names in `masyu_logic`."""
