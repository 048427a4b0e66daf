"""Tools for people who write packs."""
