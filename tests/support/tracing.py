"""Keeping coverage out of the tests that it would make several times slower."""

import sys
from functools import wraps


def untraced(test):
    """pytest-cov's `no_cover` is not enough: an xdist worker is also traced as a subprocess."""

    @wraps(test)
    def run(*arguments, **options):
        tracer = sys.gettrace()
        sys.settrace(None)
        try:
            test(*arguments, **options)
        finally:
            sys.settrace(tracer)

    return run
