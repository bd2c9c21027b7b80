"""The methods of Maldonado (2015)."""
