"""Proto-role ratings to pairs: a template says that an argument has a property in an event."""
