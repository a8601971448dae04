"""The hottest zones of a heat map that is only a picture, and the role that they suggest."""

from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from warnings import catch_warnings

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from touchline.core.arrays import Floats, Points
from touchline.core.errors import TouchlineError
from touchline.core.tactics.formations import FULL_PITCH_M
from touchline.core.tactics.labels import ROLES
from touchline.core.tactics.nearest import role_probabilities_at
from touchline.core.tactics.warmth import hottest_patches

ZONES = 4
FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF")
MOST_PIXELS = 80_000_000
WORKING_SIDE = 1000


class NotAHeatMap(TouchlineError):
    """A picture that cannot be read, or shows no heat."""


@dataclass(frozen=True, eq=False)
class Picture:
    name: str
    rgb: NDArray[np.uint8]
    """(rows, columns, 3), upright, and reduced if the file is large."""
    scale: int
    """Pixels of the file to one of `rgb`, along each side."""


@dataclass(frozen=True, eq=False)
class HotZones:
    """In the file's pixels, as x + iy from the top left."""

    zones: Points
    """The hottest first, and of those equally hot the largest first."""

    @property
    def centroid(self) -> complex:
        return complex(self.zones.mean())


@dataclass(frozen=True)
class Placed:
    position_m: complex
    """On a full pitch."""
    roles: tuple[tuple[str, float], ...]
    """With their probabilities, likeliest first."""


def read_picture(path: Path) -> Picture:
    too_large = NotAHeatMap(f"{path}: the picture has over {MOST_PIXELS:,} pixels. Save a smaller copy.")
    try:
        with catch_warnings(action="ignore"), Image.open(path, formats=FORMATS) as image:
            if image.width * image.height > MOST_PIXELS:
                raise too_large
            scale = -(-max(image.size) // WORKING_SIDE)
            rgba = ImageOps.exif_transpose(image).convert("RGBA").reduce(scale)
    except Image.DecompressionBombError as error:
        raise too_large from error
    except (OSError, ValueError, SyntaxError) as error:
        cause = getattr(error, "strerror", None) or "this is not a picture, or it is damaged"
        raise NotAHeatMap(f"{path}: {cause}. Choose a PNG or JPEG of a heat map.") from error
    on_white = Image.alpha_composite(Image.new("RGBA", rgba.size, "white"), rgba)
    return Picture(str(path), np.asarray(on_white.convert("RGB")), scale)


def find_hot_zones(picture: Picture, count: int = ZONES, corners: Points | None = None) -> HotZones:
    """At most `count`. With the pitch's `corners`, only those on or just beside it."""

    def on_pitch(point: complex) -> bool:
        on_square = 0j if corners is None else _to_square(point, _in_turn(corners))
        return max(abs(on_square.real), abs(on_square.imag)) < 0.55

    centres = ((centre + 0.5 + 0.5j) * picture.scale - 0.5 - 0.5j for centre in hottest_patches(picture.rgb))
    zones = np.array(list(islice(filter(on_pitch, centres), count)))
    if not len(zones):
        where = "" if corners is None else " between those corners"
        raise NotAHeatMap(
            f"{picture.name}: there is no hot zone{where}. Choose a heat map that runs from yellow to red."
        )
    return HotZones(zones)


def place_on_pitch(point: complex, corners: Points, attack: complex, team_size: int = 11) -> Placed:
    """The corners may be in any order and in perspective. `attack` is a direction in the picture."""
    around = _in_turn(corners)
    ends = (around + np.roll(around, -1)) / 2 - around.mean()
    goal_line = int((ends / np.abs(ends) * attack.conjugate()).real.argmax())
    on_square = _to_square(point, np.roll(around, -goal_line))
    position_m = np.array([complex(on_square.real * FULL_PITCH_M[0], on_square.imag * FULL_PITCH_M[1])])
    chances = dict(
        zip(ROLES, role_probabilities_at(position_m, *FULL_PITCH_M, team_size)[0].tolist(), strict=True)
    )
    return Placed(complex(position_m[0]), tuple(sorted(chances.items(), key=lambda pair: -pair[1])))


def _in_turn(corners: Points) -> Points:
    """Clockwise as seen."""
    around = corners[np.argsort(np.angle(corners - corners.mean()))]
    sides = np.roll(around, -1) - around
    if len(corners) != 4 or (sides.conj() * np.roll(sides, -1)).imag.min() < 25:
        raise NotAHeatMap("These corners do not outline a pitch. Mark its four corners, well apart.")
    return around


def _to_square(point: complex, corners: Points) -> complex:
    """The homography that takes the corners to a unit square's: front left, front right, then the back."""
    square = np.array([1 + 1j, 1 - 1j, -1 - 1j, -1 + 1j]) / 2

    def basis(four: Points) -> Floats:
        columns = np.array([four.real, four.imag, np.ones(4)])
        return np.asarray(columns[:, :3] * np.linalg.solve(columns[:, :3], columns[:, 3]))

    x, y, weight = basis(square) @ np.linalg.solve(basis(corners), [point.real, point.imag, 1])
    return complex(x / weight, y / weight)
