"""What the site does, apart from how it is asked: HTTP, sockets, tasks and the admin call this."""
