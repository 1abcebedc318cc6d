"""Packs the player, whose JavaScript is in assets/, with what it is to play."""
