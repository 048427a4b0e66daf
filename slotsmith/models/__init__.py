"""Planners, fairseq plugins, guided decoding and the template realiser."""
