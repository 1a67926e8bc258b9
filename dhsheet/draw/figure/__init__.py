"""The figure. One painter draws it for the window, for paper and for phones."""
