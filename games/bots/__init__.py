"""Bots that play a deal as a person might. Imports no Django, and only workers may play them."""
