"""Rules and byte formats, shared by the device and the host. No hardware, clock or randomness."""

__version__ = "1.2.0"

# For the host. MicroPython's compiler puts the number itself wherever a private const is named.
const = int
