"""What cards are written with. A card names one of these classes by `type`."""
