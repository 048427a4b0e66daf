"""Facts, meaning representations and the files that hold them."""
