"""A good picture of each format, with some of its bytes changed, is read or refused. Nothing else may happen."""

import random
from io import BytesIO

import pytest
from PIL import ExifTags, Image

from hexcrawl.errors import HexcrawlError
from hexcrawl.formats.maps.images import read_image


@pytest.mark.filterwarnings("ignore::UserWarning:PIL")
@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_a_damaged_picture_is_read_or_refused(kind):
    chance, saved, tags = random.Random(kind), BytesIO(), Image.Exif()
    tags.update({ExifTags.Base.Orientation: 6, ExifTags.Base.Make: "Scanner", ExifTags.Base.XResolution: 300})
    Image.linear_gradient("L").resize((24, 16)).convert("RGB").save(saved, kind, exif=tags)
    assert read_image(saved.getvalue())[0].size == (16, 24)
    outcomes = set()
    for _ in range(2000):
        data = bytearray(saved.getvalue())
        for _ in range(chance.randint(1, 3)):
            data[chance.randrange(len(data))] = chance.choice([0, 1, 2, 255, chance.randrange(256)])
        try:
            read_image(bytes(data))
            outcomes.add("read")
        except HexcrawlError as refusal:
            outcomes.add(refusal.code)
    assert outcomes - {"too-large"} == {"read", "bad-image"}
