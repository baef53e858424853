"""Completing and ordering a deep tree in which all is stated, by the tables of its language."""
