"""Unranked games that the browser plays by itself and reports afterwards."""
