"""From a tree in which all is stated to its words, in order. `finishing.spell_out` is the door."""
