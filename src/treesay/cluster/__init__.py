"""Doing batches on a Dask cluster. Its modules need the `cluster` extra."""
