"""From a text to the facts it states, and from those to a verdict on its MR."""
