"""The race between a slow phone and a quick one, on the real page in Chromium."""
