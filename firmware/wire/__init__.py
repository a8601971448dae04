"""The log format and the link protocol. The vest and the desktop run these same files."""
