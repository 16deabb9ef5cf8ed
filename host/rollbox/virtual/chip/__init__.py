"""The third engine: an official MicroPython image, unmodified, on an emulated RP2040 or RP2350.

It is for development. `python -m rollbox.virtual.chip.setup` installs what it needs.
"""
