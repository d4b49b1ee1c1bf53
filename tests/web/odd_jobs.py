"""A service that misbehaves on request, for the workers to import."""

import os
import time

from masyu_logic import worker
from masyu_logic.service.answering import Service, Unfinished
from masyu_logic.service.replies import Reply


class OddService(Service):
    def answer(self, path, body, first_try=None):
        if b"later" in body and first_try:
            return Unfinished(60)
        if b"hang" in body:
            time.sleep(60)
        if body == b"crash":
            os._exit(1)
        if body == b"exit":
            raise SystemExit
        if body == b"print":
            print("noise", flush=True)
        if body == b"swell":
            worker._LARGEST_MEGABYTES = 1
        return Reply(200, str(os.getpid()).encode() if body == b"pid" else body)
