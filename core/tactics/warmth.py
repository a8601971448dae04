"""Telling heat from everything else in a picture.

The paper keeps the pixels between two shades of red. Real pictures also have red roofs, shirts, lettering
and a colour bar, and a map laid over grass is never pure red. So heat is told by how its colour changes:
it passes through a run of hues, and unlike a colour bar it does so in more than one direction.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage

from touchline.core.arrays import Bools, Floats, mean_where

REDDEST_DEG, YELLOWEST_DEG, BLUE_DEG, VIOLET_DEG = -35, 68, 215, 280
STEP_DEG = 15
"""Of hue, from each level of heat to the next: red, orange, amber, yellow and so on."""
DIP_DEG = 5
"""Two patches are one zone unless the heat between them dips this far below their level."""
LEAST_RUN_DEG = 7
LEAST_PIXELS = 6
LINE_PIXELS = 7
"""A pitch marking drawn over the heat is narrower than this."""


def hottest_patches(rgb: NDArray[np.uint8]) -> Iterator[complex]:
    """Their centres, as column + i row: level by level, and within a level the largest first."""
    coolness_deg = _coolness_deg(rgb)
    hotter = np.zeros(coolness_deg.shape, dtype=bool)
    coolest_deg = coolness_deg.max(where=np.isfinite(coolness_deg), initial=-STEP_DEG)

    def within(level_deg: float) -> Bools:
        inside = coolness_deg <= level_deg
        return inside | (_whole(inside) & np.isinf(coolness_deg))

    for level_deg in range(STEP_DEG, round(coolest_deg) + STEP_DEG + 1, STEP_DEG):
        core = within(level_deg)
        patches, count = ndimage.label(core | within(level_deg + DIP_DEG))
        sizes = np.bincount(patches[core], minlength=count + 1)
        fresh = np.setdiff1d(np.flatnonzero(sizes >= LEAST_PIXELS), patches[hotter])
        fresh = fresh[np.argsort(-sizes[fresh], kind="stable")]
        rows, columns = np.nonzero(core)
        sums = [np.bincount(patches[core], along, count + 1)[fresh] for along in (columns, rows)]
        yield from (sums[0] + 1j * sums[1]) / sizes[fresh]
        hotter |= np.isin(patches, fresh)


def _joined(mask: Bools) -> Bools:
    """Across pitch markings."""
    return np.asarray(ndimage.minimum_filter(ndimage.maximum_filter(mask, LINE_PIXELS), LINE_PIXELS))


def _whole(mask: Bools) -> Bools:
    return np.asarray(ndimage.binary_fill_holes(_joined(mask)))


def _coolness_deg(rgb: NDArray[np.uint8]) -> Floats:
    """Degrees of hue from the hottest heat in the picture; infinite where there is no heat."""
    hue, saturation, value = np.moveaxis(np.asarray(Image.fromarray(rgb).convert("HSV")) / 255, -1, 0)
    hue_deg, chroma = (hue * 360 + 60) % 360 - 60, saturation * value
    warm = (hue_deg > REDDEST_DEG) & (hue_deg < YELLOWEST_DEG) & (saturation > 0.45) & (chroma > 0.28)
    # A rainbow map runs on through bright green and cyan, inside a rim of blue.
    blue = (hue_deg >= BLUE_DEG) & (hue_deg < VIOLET_DEG) & (saturation > 0.3)
    warm |= _whole(blue) & (hue_deg >= YELLOWEST_DEG) & (hue_deg < BLUE_DEG) & (value > 0.5) & (chroma > 0.28)
    heat = _heat(ndimage.binary_opening(warm, np.ones((2, 2), dtype=bool)), hue_deg, chroma)
    if not heat.any():
        return np.full(heat.shape, np.inf)
    hue_deg = np.maximum(hue_deg, 0)
    depth = ndimage.distance_transform_cdt(_whole(heat))[heat]
    if np.cov(depth, hue_deg[heat])[0, 1] > 0:  # some maps run from red at the rim to yellow at the heart
        hue_deg = -hue_deg
    return np.where(heat, hue_deg - np.sort(hue_deg[heat])[LEAST_PIXELS - 1], np.inf)


def _heat(warm: Bools, hue_deg: Floats, chroma: Floats) -> Bools:
    """The graded patches or, in a picture that has none, the rounded ones of the paper's pure red."""
    patches, count = ndimage.label(_joined(warm))
    patches *= warm
    sizes = np.bincount(
        patches[(chroma > 0.4) | (hue_deg > YELLOWEST_DEG)], minlength=count + 1
    )  # not bare earth
    inner = ndimage.binary_erosion(warm, iterations=2)  # an edge takes some colour from what lies beside it
    graded, plain = [], []
    for number, box in enumerate(ndimage.find_objects(patches), start=1):
        if box is None or sizes[number] < 2 * LEAST_PIXELS:
            continue
        patch = patches[box] == number
        body = patch & inner[box]
        if body.sum() < LEAST_PIXELS:
            continue
        reddest_deg, yellowest_deg = np.quantile(hue_deg[box][body], [0.05, 0.85])
        if yellowest_deg - reddest_deg >= LEAST_RUN_DEG and body.sum() > 0.35 * patch.sum():
            graded += [number] * (not _is_colour_bar(patch, body, hue_deg[box]))
        elif yellowest_deg < STEP_DEG and np.median(chroma[box][body]) > 0.7 and 0.65 < patch.mean() < 0.88:
            plain.append(number)
    return np.isin(patches, graded or plain)


def _is_colour_bar(patch: Bools, body: Bools, hue_deg: Floats) -> bool:
    """A rectangle whose colour changes only along it."""
    by_line = (np.expand_dims(mean_where(hue_deg, body, axis), axis) for axis in (0, 1))
    unexplained = min((hue_deg - means)[body].var() for means in by_line)
    return bool(patch.mean() > 0.75 and unexplained < 0.12 * hue_deg[body].var())
