"""The built-in datasets: a loading script, a recipe and an input each."""
