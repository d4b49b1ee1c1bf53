"""Jobs for the workers to import."""

import os
import time


def hang(body):
    time.sleep(60)


def crash(body):
    os._exit(1)


def echo(body):
    return body
