"""The HTML report: its page, pictures and templates."""
