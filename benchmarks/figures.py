from statistics import median, quantiles


def milliseconds(seconds):
    """The middle and the slow end of some timings."""
    if len(seconds) < 2:
        return "too few to say"
    p99 = quantiles(seconds, n=100, method="inclusive")[98]
    return (
        f"median {1000 * median(seconds):.1f} ms, p99 {1000 * p99:.1f} ms,"
        f" worst {1000 * max(seconds):.0f} ms, of {len(seconds)}"
    )


def show(name, value):
    print(f"{name:<38} {value}", flush=True)
