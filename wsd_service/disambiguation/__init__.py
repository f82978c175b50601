"""The methods, and the pipeline that they share: tokens, targets, candidates, scores, words."""
