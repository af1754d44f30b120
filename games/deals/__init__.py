"""Making deals, proving that they can be won, and approving or rejecting them."""
