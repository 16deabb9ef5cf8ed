"""The games that were played, what people have put right since, and the figures of both."""
