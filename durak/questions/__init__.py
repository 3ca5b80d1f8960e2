"""One module or package for each question. Each offers a function of its command's name."""
