"""A Discord on 127.0.0.1, for what SimCord lacks: rate limits, latency, faults, races and kills."""
