"""Curators' tools: the calendar, the pool of deals, and orders for more deals."""
