"""What every panel is made of: controls, markup, saving and opening."""
