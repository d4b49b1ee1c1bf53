"""Requests to answers, with no web framework: the server and the browser's worker both run this.

Its modules are not part of the Python interface. To add a route, add an entry to `routes.ROUTES`.
"""
