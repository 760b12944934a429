"""Charts of plotly and Vega-Lite, which a script draws in the reader's browser."""
