"""In a network namespace of its own, makes 10.9.0.2 stand for 10.9.0.1 at the end of a slow line.

Each packet sent there comes back with its addresses swapped, so the kernel's own TCP meets the delay.
Both directions share the rate. Usage: slow_line.py MEGABITS ROUND_TRIP_MILLISECONDS
"""

import fcntl
import os
import select
import struct
import subprocess
import sys
import time
from collections import deque

TUNSETIFF, IFF_TUN_WITHOUT_HEADER = 0x400454CA, 0x1001
LONGEST_QUEUE_SECONDS = 0.1


def main(bytes_a_second: float, delay: float) -> None:
    if subprocess.check_output(["ip", "-oneline", "address"]).strip():
        sys.exit("This is not a new network namespace.")
    device = os.open("/dev/net/tun", os.O_RDWR)
    fcntl.ioctl(device, TUNSETIFF, struct.pack("16sH", b"line", IFF_TUN_WITHOUT_HEADER))
    for command in ["link set lo up", "address add 10.9.0.1/24 dev line", "link set line up"]:
        subprocess.check_call(["ip", *command.split()])
    print("ready", flush=True)

    queue: deque[tuple[float, bytes]] = deque()
    free_at = 0.0
    while True:
        wait = max(0, queue[0][0] - time.monotonic()) if queue else None
        if select.select([device], [], [], wait)[0]:
            packet, now = os.read(device, 65536), time.monotonic()
            if packet[0] >> 4 == 4 and free_at - now < LONGEST_QUEUE_SECONDS:
                free_at = max(free_at, now) + len(packet) / bytes_a_second
                queue.append((free_at + delay, packet[:12] + packet[16:20] + packet[12:16] + packet[20:]))
        while queue and queue[0][0] <= time.monotonic():
            os.write(device, queue.popleft()[1])


if __name__ == "__main__":
    main(float(sys.argv[1]) * 1e6 / 8, float(sys.argv[2]) / 2000)
