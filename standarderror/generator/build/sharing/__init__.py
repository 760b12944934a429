"""Files that lectures write, and the other lectures that read them or link to them."""
