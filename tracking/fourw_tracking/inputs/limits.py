"""The bounds that keep a damaged or hostile file from taking all the memory or time."""

MB = 1 << 20

BLOCK = 2 * MB  # Text is parsed this much at a time.
BATCH = 50_000  # The most rows handed on at once by readers that go row by row.

LINE = 16 * MB  # The longest line or JSON record. A full page from the X API is about 2 MB.
TEXT = 65_000  # Characters of one post. Facebook, which allows the most, stops at 63,206.
COLUMNS = 2_000
NESTED_ARCHIVES = 3

# Feeds and workbooks are parsed in one piece.
FEED = 32 * MB
WORKBOOK = 1_024 * MB
CELLS = 30_000_000

# Real posts shrink 3 to 30 times. The ratio applies only past the floor, since small files can be very regular.
EXPANSION = 200
EXPANSION_FLOOR = 64 * MB
