"""Our own words that the code puts on a page or in a download. The templates hold the others."""

FIGURE = "Figure"
TABLE = "Table"
EQUATION = "Equation"

EXERCISE = "Exercise"
SOLUTION = "Solution"
NOTE = "Note"
TIP = "Tip"
IMPORTANT = "Important"
WARNING = "Warning"
CAUTION = "Caution"

CODE = "Code"
NOT_RUN = "Not run: this code is only shown."
NOT_RUN_BRIEFLY = "Not run."
NOT_PINNED = "Not pinned: this output may differ on each run."
NOT_PINNED_BRIEFLY = "Not pinned."

SYLLABUS = "Syllabus"
REFERENCES = "References"
REPRODUCIBILITY = "Reproducibility"
RESULTS_ARE_PINNED = (
    "The lecture\u2019s code computed its results, and the site does not build "
    "if one that the author pinned has moved."
)
PRODUCED_WITH = "They were produced with:"
COMPUTED_WITH = "Computed with {versions}."
ORIGINAL_IS_AT = "The original, with its results checked, is at {url}."
RUN_THE_NOTEBOOK_FROM = "Run this notebook from {folder}/ in a copy of the course."
