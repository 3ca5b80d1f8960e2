"""Every `Strategy` that a module here assigns to a name is offered under that name."""
