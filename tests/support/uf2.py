"""Makes small UF2 files, and a drive to put them on."""

import struct

RP2040, ANY_CHIP, RP2350, SAMD21 = 0xE48BFF56, 0xE48BFF57, 0xE48BFF59, 0x68ED2B88


def make_uf2(family, pages=3, address=0x10000000, text=""):
    """Page n is 256 bytes of n, or as many as `text` leaves room for."""
    return b"".join(
        struct.pack(
            "<8I476sI",
            *(0x0A324655, 0x9E5D5157, 0x2000, address + 256 * page, 256, page, pages, family),
            text.encode().ljust(256, bytes([page])),
            0x0AB16F30,
        )
        for page in range(pages)
    )


def mount_drive(tmp_path, chip, name="drive"):
    """A board in BOOTSEL mode, where the `home` fixture has the installer look for one."""
    drive = tmp_path / "media" / name
    drive.mkdir(parents=True)
    board_id = "RPI-RP2" if chip == "RP2040" else chip
    (drive / "INFO_UF2.TXT").write_text(f"UF2 Bootloader v3.0\nBoard-ID: {board_id}\n")
    return drive
