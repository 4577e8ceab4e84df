"""MickeyProbe: a true assertion among four look-alikes that a masked language model made false."""
