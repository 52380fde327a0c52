#!/usr/bin/env python3
"""The cv183x output stage as a program for `qdmsim test requantize -- python3 examples/program.py`."""

import struct
import sys


def words(count: int) -> tuple[int, ...]:
    return struct.unpack(f"<{count}i", sys.stdin.buffer.read(4 * count))


def send(data: bytes) -> None:
    sys.stdout.buffer.write(data)
    sys.stdout.buffer.flush()


def wrap(value: int) -> int:
    return (value + 2**31) % 2**32 - 2**31


def requantize(total: int, multiplier: int, rshift: int, lowest: int) -> int:
    high = wrap((wrap(total) * multiplier + 2**30) >> 31)
    magnitude = (abs(high) + (1 << rshift >> 1)) >> rshift
    return max(lowest, min(127, -magnitude if high < 0 else magnitude))


send(b"QDM1" + struct.pack("<I", 0))
while head := sys.stdin.buffer.read(32):
    outer, channels, run, flags, *_ = struct.unpack("<8i", head)
    multiplier, rshift, bias, _zero_point, _addend = (words(channels) for _ in range(5))
    y = []
    for i, x in enumerate(words(outer * channels * run)):
        c = i // run % channels
        y.append(requantize(x + bias[c], multiplier[c], rshift[c], 0 if flags & 1 else -128))
    send(struct.pack(f"<I{len(y)}b", 0, *y))
