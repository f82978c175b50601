"""The recipe of the methods `large` and `neural`: the first is trained, the second learns from it."""
