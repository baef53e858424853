"""The neural engine: a small network weighs every order of a head's dependents."""
