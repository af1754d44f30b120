"""The words that the browser code shows. A page carries those that it needs as JSON."""
