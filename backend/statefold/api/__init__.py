"""The HTTP service: a thin layer over the store, the jobs and the views."""
