"""The messages between desktop and vest, on any link. docs/formats.md describes them.

A message is its kind, a tag that the replies repeat, and a body.
"""

import struct

VERSION = 1

# Requests.
IDENTIFY = 0x01
CHALLENGE = 0x02
STATUS = 0x10
LIST = 0x11
READ = 0x12
VERIFY = 0x13
DELETE = 0x14
CONFIGURE = 0x15
SELF_TEST = 0x16
SET_KEY = 0x20
MAINTENANCE = 0x21
USB_ONLY = (SET_KEY, MAINTENANCE)

# Either way: another message, encrypted. It has no tag of its own.
SEALED = 0x7F

# From the vest. A request gets any number of PART, then DONE or REFUSED.
ANNOUNCE = 0x80
PART = 0x81
DONE = 0x82
REFUSED = 0x83

# The body of REFUSED.
BAD_REQUEST = b"bad request"
LOCKED = b"locked"
NO_KEY = b"no key"
HAS_KEY = b"has key"
NOT_BY_RADIO = b"usb only"
NO_SUCH_LOG = b"no such log"
MISMATCH = b"mismatch"
STORAGE = b"storage"

# A log is named by its vest's id and its recording id.
ENTRY_FORMAT = "<6sIIB"  # log, size, flags
READ_FORMAT = "<6sIIIH"  # log, offset, size, size of each part
OFFSET_FORMAT = "<I"  # the body of LIST, and the start of each part of a READ
VERIFY_FORMAT = "<6sIII8sI"  # log, size, CRC-32, library id, the desktop's time in seconds since 1970
DELETE_FORMAT = "<6sIII"  # log, size, CRC-32
SET_KEY_FORMAT = "<32s8sB"  # vest key, home library id, whether to replace a key

# Flags of a listed log.
RECORDING = 1
VERIFIED_AT_HOME = 2

RATES_HZ = (1, 5, 10)
MAX_LABEL_BYTES = 60
MAX_PART_SIZE = 768
ENTRIES_PER_PAGE = 16
MAX_REQUEST_FRAME = 512
MAX_REPLY_FRAME = 8192
ANNOUNCE_EVERY_MS = 500

ADVERTISED_PREFIX = "Touchline "  # the vest id follows
SERVICE_UUID = "7f3c0001-5b1e-4c6a-9d42-746f7563686c"
REQUEST_UUID = "7f3c0002-5b1e-4c6a-9d42-746f7563686c"
REPLY_UUID = "7f3c0003-5b1e-4c6a-9d42-746f7563686c"


def message(kind: int, tag: int, body: bytes = b"") -> bytes:
    return struct.pack("BB", kind, tag) + body
