"""The PyQt6 window. It shows results and computes none."""

from touchline.core.errors import TouchlineError

try:
    import PyQt6.QtWidgets  # noqa: F401
except ImportError as error:
    raise TouchlineError(
        f"The window cannot open, because part of Qt is missing ({error}). Install the system packages "
        "that the README lists, or use a command that needs no window, such as `touchline demo --json`."
    ) from error
