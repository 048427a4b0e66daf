"""The rule language: from YAML packs to a token automaton."""
