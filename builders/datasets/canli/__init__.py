"""Chinese causative and passive premises with their hypotheses."""
