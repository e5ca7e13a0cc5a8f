"""Text, tables and safe writing: what every other package needs from the disk."""
