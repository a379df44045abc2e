"""Plane geometry. A point is a complex number, x + yj, with y pointing down as in SVG."""
