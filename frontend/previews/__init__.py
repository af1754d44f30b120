"""Link previews: the text and picture that chat apps and social sites show for a link."""
