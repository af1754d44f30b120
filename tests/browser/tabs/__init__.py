"""What happens in a second tab, after Back, on a double tap and on a bad line."""
