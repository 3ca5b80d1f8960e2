"""The questions that users ask, and the tables, charts and pages that answer them."""
