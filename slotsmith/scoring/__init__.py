"""Figures over a corpus."""
