"""`durak serve`: the table in the browser.

Python decides everything, and the page in `static/` only draws what it is sent. `routes` lists the
requests. `scenes` and `playing` make all that the page learns of a game.
"""
