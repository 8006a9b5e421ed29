"""What bots, adapters and the terminal need: action ids, observations, odds and pictures."""
