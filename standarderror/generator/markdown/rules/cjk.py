"""Chinese, Japanese and Korean put no space between a word and the markup beside it."""

# Ideographs, kana, hangul, and their full-width punctuation.
RANGES = "\u1100-\u11ff\u2e80-\u9fff\uac00-\ud7af\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff"
CJK = f"[{RANGES}]"
