"""The ways into the scorebook: a reader for each, and recognising a game that is here."""
