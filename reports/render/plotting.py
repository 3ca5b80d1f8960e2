"""matplotlib, imported so that a backend which is not installed cannot stop it.

Jupyter hands its own backend to every `!command`, and our charts need no backend at all.
"""

import os
import sys
from contextlib import suppress

_backend = None if "matplotlib" in sys.modules else os.environ.pop("MPLBACKEND", None)
try:
    import matplotlib as mpl
    import matplotlib.style
    from matplotlib import font_manager
    from matplotlib.axes import Axes
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.colors import LinearSegmentedColormap
    from matplotlib.figure import Figure
    from matplotlib.ft2font import FT2Font
    from matplotlib.lines import Line2D
    from matplotlib.patches import Rectangle
    from matplotlib.ticker import MaxNLocator
finally:
    if _backend:
        os.environ["MPLBACKEND"] = _backend

if _backend:
    with suppress(ValueError):  # The user's own plots still get it, if it exists.
        matplotlib.rcParams["backend"] = _backend

__all__ = [
    "Axes",
    "FT2Font",
    "Figure",
    "FigureCanvasAgg",
    "Line2D",
    "LinearSegmentedColormap",
    "MaxNLocator",
    "Rectangle",
    "font_manager",
    "mpl",
]
