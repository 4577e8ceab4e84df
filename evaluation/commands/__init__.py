"""The commands: thin wrappers, which import what they wrap only when they run."""
