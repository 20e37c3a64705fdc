"""The variable-length numbers and strings that Yjs and its wire protocols are written in."""

from pycrdt import write_message, write_var_uint

uint, sized = write_var_uint, write_message


class Malformed(ValueError):
    """Bytes that are not what they claim to be. The message names the fault."""


def read_uint(data: bytes, at: int) -> tuple[int, int]:
    """Returns the number and where it ends."""
    try:
        byte = data[at]
        if byte < 0x80:
            return byte, at + 1
        value = byte & 0x7F
        shift = 7
        while byte > 0x7F:
            if shift > 49:
                raise Malformed("a number is too long")
            at += 1
            byte = data[at]
            value |= (byte & 0x7F) << shift
            shift += 7
    except IndexError:
        raise Malformed("it is cut short") from None
    return value, at + 1


def read_bytes(data: bytes, at: int) -> tuple[bytes, int]:
    length, at = read_uint(data, at)
    end = at + length
    if end > len(data):
        raise Malformed("it is cut short")
    return data[at:end], end


def read_string(data: bytes, at: int) -> tuple[str, int]:
    raw, at = read_bytes(data, at)
    try:
        return raw.decode(), at
    except UnicodeDecodeError:
        raise Malformed("its text is not UTF-8") from None


def read_clocks(state_vector: bytes) -> dict[int, int]:
    """For each client, the first clock that the sender lacks."""
    count, at = read_uint(state_vector, 0)
    if count > 100_000:
        raise Malformed("its state vector names too many clients")
    clocks = {}
    for _ in range(count):
        client, at = read_uint(state_vector, at)
        clocks[client], at = read_uint(state_vector, at)
    return clocks


def write_clocks(clocks: dict[int, int]) -> bytes:
    return uint(len(clocks)) + b"".join(uint(c) + uint(clock) for c, clock in clocks.items())
