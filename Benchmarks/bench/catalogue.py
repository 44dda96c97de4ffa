"""Invented titles and pictures, the same in every run."""

import functools
import io
import random

from PIL import Image, ImageDraw, ImageFilter

PAGE_SIZE = 20
PICTURE_COUNT = 100
_WORDS = "Amber Bridge Cinder Dune Echo Ferry Garden Harbour Iron Juniper Kite Lantern Meadow North Orchard".split()


def name(number):
    """Short enough to show whole under a poster."""
    return f"{_WORDS[number % len(_WORDS)]} {number}"


def page(first, number):
    """One page of a list in TMDB's shape. Its titles count up from `first`."""
    start = first + (number - 1) * PAGE_SIZE
    return {"page": number, "total_pages": 500, "results": [title(n) for n in range(start, start + PAGE_SIZE)]}


def title(number):
    date = f"{1950 + number % 70}-03-01"
    return {
        "id": number, "title": name(number), "name": name(number), "release_date": date, "first_air_date": date,
        "overview": " ".join(random.Random(number).choices(_WORDS, k=42)).capitalize() + ".",
        "genre_ids": [18, 35], "vote_average": 5 + number % 40 / 10, "vote_count": 100 + number,
        "poster_path": f"/poster/{number}.jpg", "backdrop_path": f"/backdrop/{number}.jpg",
    }


@functools.cache
def picture(seed, width, height):
    """A JPEG with soft colour, hard edges and grain, so that no two cells are alike, as in a photograph."""
    chance = random.Random(seed)

    def noise(across, down):
        return Image.frombytes("RGB", (across, down), chance.randbytes(3 * across * down))

    image = noise(4, 6).resize((width, height), Image.BICUBIC)
    for _ in range(12):
        x, y, radius = chance.randrange(width), chance.randrange(height), chance.randrange(4, width // 4)
        ImageDraw.Draw(image).ellipse((x - radius, y - radius, x + radius, y + radius), tuple(chance.randbytes(3)))
    image = Image.blend(image.filter(ImageFilter.SMOOTH), noise(width, height), 0.15)
    file = io.BytesIO()
    image.save(file, "JPEG", quality=85)
    return file.getvalue()


def watchlist(count):
    """A file to import, in the shape of Letterboxd's."""
    rows = (f"2024-03-01,{name(n)},{1950 + n % 70},https://boxd.it/{n:x}\n" for n in range(1, count + 1))
    return "Date,Name,Year,Letterboxd URI\n" + "".join(rows)
