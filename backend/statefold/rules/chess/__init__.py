"""Chess endings of up to four men."""
