"""The words and pictures that chat apps and social sites show for a link."""
