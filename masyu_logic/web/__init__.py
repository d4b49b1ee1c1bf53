"""The service and the page behind ``masyu play``. Its modules are not part of the Python interface.

Nothing is imported here, so that worker processes start without the web framework.
"""
