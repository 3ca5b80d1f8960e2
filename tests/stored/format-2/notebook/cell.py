import durak

HIGH = 12


def is_dear(view, cover):
    return cover & view.hand & view.trumps & durak.at_least(HIGH) != 0


def defend(view, deep=8):
    cover = durak.cheapest_cover(view)
    return durak.TAKE if view.stock_size > deep and is_dear(view, cover) else cover


bold = durak.Strategy(
    "Leads its highest card.",
    lead=lambda view: durak.highest(view.hand),
    defend=defend,
    pass_on=durak.master_move,
)
