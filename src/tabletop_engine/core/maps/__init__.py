"""Maps: places joined by lines, and square grids."""
