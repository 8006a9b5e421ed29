"""What `play` is made of."""
