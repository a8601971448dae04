"""Distance, zones, efforts, peaks and trends. docs/metrics.md defines each figure."""
