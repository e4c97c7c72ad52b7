"""Reading a picture of a map."""

import struct
import warnings
from io import BytesIO

from PIL import Image, ImageOps

from hexcrawl.errors import HexcrawlError

MAX_BYTES = 20_000_000
MAX_PIXELS = 50_000_000


def read_image(data: bytes) -> tuple[Image.Image, str]:
    """The picture, upright as a browser shows it, and its media type."""
    if len(data) > MAX_BYTES:
        raise HexcrawlError(
            "too-large", f"A map image may have at most {MAX_BYTES // 10**6} MB. Save it smaller, or as a JPEG."
        )
    too_large = HexcrawlError("too-large", f"A map image may have at most {MAX_PIXELS // 10**6} megapixels. Shrink it.")
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            image = Image.open(BytesIO(data), formats=("PNG", "JPEG", "WEBP"))
        if image.width * image.height > MAX_PIXELS:
            raise too_large
        image.load()
        ImageOps.exif_transpose(image, in_place=True)
    except Image.DecompressionBombError:
        raise too_large from None
    # Pillow raises the last three when it rewrites a camera's damaged tags.
    except (OSError, ValueError, SyntaxError, TypeError, AttributeError, struct.error):
        raise HexcrawlError("bad-image", "That is not a whole PNG, JPEG or WebP image. Save it as one.") from None
    # A camera's JPEG may hold a second frame, which makes Pillow call it MPO.
    return image, {"PNG": "image/png", "WEBP": "image/webp"}.get(image.format or "", "image/jpeg")


def opaque(image: Image.Image) -> Image.Image:
    """In plain colours. What is transparent becomes a pale blue, on which both black and white lines show."""
    if image.mode == "I;16":
        image = image.point(lambda grey: grey / 256)
    if not image.has_transparency_data:
        return image if image.mode == "RGB" else image.convert("RGB")
    ground, image = Image.new("RGB", image.size, (205, 215, 230)), image.convert("RGBA")
    ground.paste(image, mask=image)
    return ground
