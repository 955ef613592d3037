"""Recipes that rebuild everything that the package ships."""
