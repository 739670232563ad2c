#!/usr/bin/env python3
"""Scores another tool's detector as ../shared/tools/replay scores perfpress. See docs/history.md.

    replay_peers.py otava|asv|200% SET...

Needs `pip install apache-otava asv numpy`. Each detector has its default settings, and sees one case at a time.
"""

import functools
import sys
from importlib.machinery import SourceFileLoader
from pathlib import Path

import numpy as np

REPLAY = Path(__file__).resolve().parents[3] / "shared/tools/replay"
replay = SourceFileLoader("replay", str(REPLAY)).load_module()

# A rise is news if it began within so many values, and had not been reported within one value of there.
RECENT = 5


def otava(values):
    from otava.analysis import compute_change_points

    return [point.index for point in compute_change_points(values)[0] if point.stats.mean_2 > point.stats.mean_1]


def asv(values):
    from asv.step_detect import detect_regressions, detect_steps

    return [rise[1] for rise in detect_regressions(detect_steps(values), threshold=0.05)[2] or []]


def double(values):
    """The default of github-action-benchmark: over twice the value before."""
    return [at for at in range(1, len(values)) if values[at] > 2 * values[at - 1]]


detector = {"otava": otava, "asv": asv, "200%": double}[sys.argv[1]]


@functools.cache
def recent_rises(values):
    """How many values ago each began."""
    ages = (len(values) - at for at in detector(list(values))) if len(values) > 2 else ()
    return [age for age in ages if age <= RECENT + 2]


def judge(_program, history, night, since=None, factors=1):
    values = history.values[: night + 1].copy()
    if since is not None:
        values[since:] *= factors
    flags = set()
    for case in np.flatnonzero(np.isfinite(values[night])):
        now, before = (values[max(0, end - replay.WINDOW) : end, case] for end in (night + 1, night))
        now, before = (recent_rises(tuple(series[np.isfinite(series)])) for series in (now, before))
        if any(age <= RECENT and all(abs(age - 1 - known) > 1 for known in before) for age in now):
            flags.add(case)
    return bool(flags), flags, []


replay.judge = judge
replay.main()
