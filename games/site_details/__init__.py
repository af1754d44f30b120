"""The site's name, contact, privacy text and announcement, which its operator sets."""
