"""One module per section, each with a docstring for its heading and a `measure(quick)` that prints."""
