"""Turns a function of arrays into one pass over them.

Every call runs the function on stand-ins for its arrays (`traced`, `trace`). So Python itself
evaluates the scalars, branches and globals, as it would without `fuse`. The steps that it takes are
looked up in a `graph` of those seen before, and the `plan` of a graph is made once. Other libraries
get a `recording`, as a `formula` to apply to their arrays. pandas and Polars have rules of their
own for some steps (`on_pandas`, `on_polars`).
"""
