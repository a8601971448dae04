"""Talking to vests: USB, Bluetooth, sync, and virtual vests. Nothing here imports Qt."""
