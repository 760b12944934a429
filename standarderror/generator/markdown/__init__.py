"""Files to `Course` and `Lecture`. No lecture code runs here."""
