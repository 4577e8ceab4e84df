"""Scripts that make the bundled taggers and dictionary. They are not part of the installed package."""
