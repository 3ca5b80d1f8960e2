"""One module a question. Each offers a function of the command's name."""
