"""Chinese causative and passive NLI pairs from premises of the form N1 让 N2 VP."""
