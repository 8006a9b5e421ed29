"""What cards are made of, and how their triggers and modifiers are found."""
