"""Chromium without a window, driven through its DevTools pipe. It can look up no host."""

import json
import os
import shutil
import subprocess
from itertools import count

CHROMIUM = shutil.which("chromium")
FLAGS = (
    *("--headless", "--remote-debugging-pipe", "--disable-gpu", "--disable-quic"),
    *("--no-first-run", "--disable-background-networking", "--disable-component-update"),
    *("--disable-sync", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
)


class Browser:
    """One tab. `events` holds all that it has reported."""

    def __init__(self, profile):
        as_root = ["--no-sandbox"] if os.geteuid() == 0 else []  # or it will not start
        # It reads commands from descriptor 3, and answers on 4.
        shell = ["sh", "-c", 'exec "$@" 3<&0 4>&1 >/dev/null 2>&1', "sh"]
        self._process = subprocess.Popen(
            [*shell, CHROMIUM, *FLAGS, *as_root, f"--user-data-dir={profile}"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        self._ids, self._tab, self.events = count(1), {}, []
        target = self.send("Target.createTarget", url="about:blank")
        self._tab = self.send("Target.attachToTarget", flatten=True, **target)
        for domain in ("Page", "Network", "Log", "Runtime"):
            self.send(f"{domain}.enable")

    def close(self):
        self._tab = {}
        with self._process:
            self.send("Browser.close")

    def send(self, method, **params):
        command = {"id": next(self._ids), "method": method, "params": params, **self._tab}
        self._process.stdin.write(json.dumps(command).encode() + b"\0")
        self._process.stdin.flush()
        while (answer := self._read()).get("id") != command["id"]:
            pass
        assert "error" not in answer, answer
        return answer["result"]

    def _read(self):
        written = bytearray()
        while (byte := self._process.stdout.read(1)) != b"\0":
            assert byte, "Chromium has stopped."
            written += byte
        self.events.append(message := json.loads(written))
        return message

    def reported(self, method):
        return [event["params"] for event in self.events if event.get("method") == method]

    def load(self, method, **params):
        """Send a command that leads to another page, and wait for that page."""
        loaded = len(self.reported("Page.loadEventFired"))
        self.send(method, **params)
        while len(self.reported("Page.loadEventFired")) == loaded:
            self._read()

    def visit(self, address):
        self.load("Page.navigate", url=address)

    def value(self, script):
        answer = self.send("Runtime.evaluate", expression=script, returnByValue=True)
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def pretend(self, width, scheme):
        """Be a screen of that width, whose owner likes "light" or "dark"."""
        screen = {"width": width, "height": 740, "deviceScaleFactor": 1, "mobile": True}
        self.send("Emulation.setDeviceMetricsOverride", **screen)
        liking = {"name": "prefers-color-scheme", "value": scheme}
        self.send("Emulation.setEmulatedMedia", features=[liking])
