"""Each measure takes a rig and returns rows of the table. Its docstring is its method."""

from . import (
    browsing, conversion, filtering, imports, keys, library, pictures, resources, shows, ssh, start, stats, syncing,
    servers, videos, waits)

MEASURES = {
    "launch": start.launch, "move": keys.move, "huge": keys.huge,
    "scroll": browsing.scroll, "cold": start.cold,
    "blocks": conversion.blocks, "sixel": conversion.sixel, "long": resources.long, "idle": resources.idle,
    "placeholders": browsing.placeholders, "bytes": ssh.move_bytes, "link": ssh.slow_link,
    "import": library.importing, "downloads": library.downloads, "up-next": shows.up_next,
    "matching": imports.matching, "viewings": imports.viewings, "stats": stats.stats, "filter": filtering.typing,
    "sync": syncing.sync, "scroll-bytes": pictures.scroll_bytes,
    "names": videos.names, "rescan": videos.rescan, "play": videos.first_picture,
    "jellyfin": servers.jellyfin, "plex": servers.plex, "copy": servers.copy,
    "filling": waits.filling, "listing": waits.listing, "marking": waits.marking,
    "fidelity": pictures.fidelity,
}
