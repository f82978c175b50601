"""Recipes for the weights that ship with the package."""
