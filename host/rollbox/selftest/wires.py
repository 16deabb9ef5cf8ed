"""Naming the wire to check, as this device's settings have it."""

from rollbox.device.client import Client
from rollbox_core.wiring import physical_pin, pins_of


def wire_of(client: Client, role: str) -> str:
    gpio = pins_of(client.settings())[role]
    return f"GP{gpio} (pin {physical_pin(gpio)})"


def panel_wires(client: Client) -> str:
    return (
        f"Check SDA to {wire_of(client, 'sda')}, SCL to {wire_of(client, 'scl')}, VCC to 3V3 "
        "(pin 36) and GND to ground, by the module's own labels: VCC and GND come in either order."
    )
