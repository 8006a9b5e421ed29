"""The effect stack, the phase scheduler, questions and windows, and the kernel that runs them."""
