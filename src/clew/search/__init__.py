"""What every algorithm is made of: its record, its budget, its events and its needs."""
