"""A crowd on real sockets, beside two stock Channels consumers."""
