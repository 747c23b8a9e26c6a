"""Makes two network devices, and carries each one's packets to the other after a delay.

Usage: delay_line.py NAME OTHER_NAME MILLISECONDS
"""

import fcntl
import os
import select
import struct
import sys
import time
from collections import deque

TUNSETIFF, IFF_TUN_WITHOUT_HEADER = 0x400454CA, 0x1001


def open_device(name: str) -> int:
    device = os.open("/dev/net/tun", os.O_RDWR)
    fcntl.ioctl(device, TUNSETIFF, struct.pack("16sH", name.encode(), IFF_TUN_WITHOUT_HEADER))
    return device


def main(names: list[str], delay: float) -> None:
    first, second = map(open_device, names)
    print("ready", flush=True)
    queue: deque[tuple[float, int, bytes]] = deque()
    while True:
        wait = max(0, queue[0][0] - time.monotonic()) if queue else None
        for device in select.select([first, second], [], [], wait)[0]:
            packet = os.read(device, 65536)
            if packet[0] >> 4 == 4:
                queue.append((time.monotonic() + delay, second if device == first else first, packet))
        while queue and queue[0][0] <= time.monotonic():
            os.write(*queue.popleft()[1:])


if __name__ == "__main__":
    main(sys.argv[1:3], float(sys.argv[3]) / 1000)
