"""The parts of `tools.build_dictionary`."""
