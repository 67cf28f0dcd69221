"""The Python API. It shares its cache with the command line and the server."""
