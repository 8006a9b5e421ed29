"""What an Accursed has and does: their turn, Powers, items and the Cursed Heart."""
