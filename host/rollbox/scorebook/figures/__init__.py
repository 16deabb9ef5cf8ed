"""Standings, records and news, from the sums that the store works out."""
