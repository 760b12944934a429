"""Taking solutions that are not due out of the tree, and every trace of them."""
