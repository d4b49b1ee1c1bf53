"""What a browser needs of the package: the page's wording, and the board as one script. Not public."""
