"""`Grid`, `Network` and `load`: what users hold, with none of the space's insides on show."""
