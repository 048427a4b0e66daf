"""Putting an MR's facts in the order in which to say them."""
