"""Football and data: no Qt, no devices, no printing."""
