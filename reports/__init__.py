"""How an answer looks: its words, tables and charts, and the page."""
