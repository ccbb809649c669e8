"""Words: WordNet, splitting, inflection, variants and languages."""
