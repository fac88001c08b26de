"""Long arrays of whole numbers or of texts, as the text that `static/js/map/unpack.js` reads."""

import zlib
from base64 import b64encode

import numpy as np

from planches.plate.ops import Array

_SHORTEST = 64  # entries


def packable(array: Array) -> bool:
    if array.size < _SHORTEST:
        return False
    if array.dtype.kind == "U":
        return "\0" not in "".join(array.ravel().tolist())
    return bool(np.all(np.abs(array * 1.0) < 2**31) and np.all(array % 1 == 0))


def pack(array: Array) -> str:
    """A letter for the kind of entries, then their deflated bytes in base 64."""
    if array.dtype.kind == "U":
        return "t" + _deflated([_front_coded(array.ravel().tolist())])
    whole = array.astype(np.int64).ravel()
    # 0, −1, 1, −2… become 0, 1, 2, 3…, and bytes of one rank go together: the high ones are alike.
    folded = ((whole << 1) ^ (whole >> 63)).astype("<u4")
    return "n" + _deflated([rank.tobytes() for rank in folded.view(np.uint8).reshape(-1, 4).T])


def _front_coded(texts: list[str]) -> bytes:
    """Each text as the length of the start that it shares with the one before, then the rest."""
    parts, before = [], ""
    for text in texts:
        shared, most = 0, min(len(before), len(text), 90)
        while shared < most and text[shared] == before[shared] and text[shared] <= "\uffff":
            shared += 1
        parts.append(chr(32 + shared) + text[shared:])
        before = text
    return "\0".join(parts).encode()


def _deflated(parts: list[bytes]) -> str:
    packer = zlib.compressobj(wbits=-15, strategy=zlib.Z_FILTERED)
    blocks = [packer.compress(part) + packer.flush(zlib.Z_BLOCK) for part in parts]
    return b64encode(b"".join([*blocks, packer.flush()])).decode()
