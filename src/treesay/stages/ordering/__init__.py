"""Word order: derivations, hints, and the engines that choose among orders."""
