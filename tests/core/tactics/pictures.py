"""Heat maps as other programs draw them."""

import numpy as np
from matplotlib import colormaps
from PIL import Image, ImageDraw

ZONES = [(130, 200), (280, 110), (380, 290), (480, 150)]
"""Largest first."""
CORNERS = np.array([40 + 60j, 560 + 60j, 560 + 380j, 40 + 380j])


def heat_map(path, colours="jet", opacity=0.75, zones=ZONES, scale=1):
    """Over a drawn pitch, with a red roof, a red title and a colour bar that is larger than any zone."""
    y, x = np.mgrid[:420, :720]
    heat = sum(
        np.exp(-((x - u) ** 2 + (y - v) ** 2) / (2 * (28 - 5 * rank) ** 2))
        for rank, (u, v) in enumerate(zones)
    )
    cover = np.clip(heat * 8, 0, 1)[..., None] * opacity
    rgb = np.ones((420, 720, 3))
    rgb[60:380, 40:560] = 0.2, 0.5, 0.22
    rgb = rgb * (1 - cover) + colormaps[colours](np.clip(heat, 0, 1))[..., :3] * cover
    rgb[20:400, 610:690] = colormaps[colours](np.linspace(1, 0, 380))[:, None, :3]
    image = Image.fromarray((rgb * 255).astype(np.uint8))
    pen = ImageDraw.Draw(image)
    pen.line([(280, 60), (280, 380)], "white", 2)
    pen.rectangle([60, 320, 120, 360], "#d02818")
    pen.text((180, 10), "Heat map", "red", font_size=32)
    image.resize((720 * scale, 420 * scale)).save(path)
    return path
