"""What every screen is made of: layout, markup, controls, language, cards and names."""
