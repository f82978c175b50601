"""From raw text to targets: tokens, sentences, word classes, multiwords and names."""
