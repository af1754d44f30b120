"""The load benchmark: many players on real sockets, compared with two stock Channels consumers."""
