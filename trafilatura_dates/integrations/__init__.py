"""One short module for each framework. Importing this package loads none of them."""
