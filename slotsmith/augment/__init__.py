"""From a noisy corpus to training data."""
