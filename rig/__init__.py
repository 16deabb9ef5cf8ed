"""Games, flash contents and an emulated Pico, for the tests, the benchmarks and the pictures."""
