"""Pictures: pixels, such as a Pillow image, and drawings in SVG."""
