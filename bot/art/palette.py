"""The colours that the pictures share."""

PAPER, EDGE, BLACK, RED = "#ffffff", "#3b3f47", "#15171c", "#d3122a"
BLUE, NAVY, PURPLE, GOLD, AMBER = "#4450d8", "#232c8f", "#7a2fc4", "#ffc933", "#e39b00"
