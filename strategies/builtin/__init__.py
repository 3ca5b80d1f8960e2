"""The strategies that decide by rules of thumb, with one module for each family."""
