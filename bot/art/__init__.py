"""Pictures, drawn with Pillow and its built-in font: the table, a win, the emojis and a chart."""
