"""One command for each figure in the docs: `python -m benchmarks.NAME`. They need Linux."""
