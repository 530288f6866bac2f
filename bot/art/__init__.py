"""Pictures, drawn with Pillow and its built-in font: the cards, and the review's chart."""
