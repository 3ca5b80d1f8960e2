"""The built-in strategies, a module a family, and the loading of plug-ins."""
