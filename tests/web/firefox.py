"""Firefox, driven over WebDriver BiDi, which it speaks itself."""

import json
import os
import signal
import subprocess
from contextlib import asynccontextmanager

import aiohttp
from helpers import program

# It must reach nothing but the test's server, so it looks up no name and asks no service.
PREFERENCES = {
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "toolkit.telemetry.enabled": False,
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.region.network.url": "",
    "dom.push.connection.enabled": False,
}


class Tab:
    def __init__(self, socket):
        self.socket, self.context = socket, None

    async def call(self, method, **params):
        await self.socket.send_json({"id": 1, "method": method, "params": params})
        answer = await self.socket.receive_json(timeout=60)
        assert answer["type"] == "success", answer
        return answer["result"]

    async def goto(self, url):
        await self.call("browsingContext.navigate", context=self.context, url=url, wait="complete")

    async def until(self, expression):
        """Evaluate it until it is true, and give its value."""
        script = f"(async () => {{ for (;;) {{ const value = {expression}; if (value) return value; await new Promise((go) => setTimeout(go, 50)) }} }})()"
        outcome = await self.call(
            "script.evaluate", expression=script, target={"context": self.context}, awaitPromise=True
        )
        assert outcome["type"] == "success", outcome
        return outcome["result"].get("value")

    async def click(self, selector):
        await self.until(
            f"((element) => element && !element.disabled && !element.click())(document.querySelector({json.dumps(selector)}))"
        )


@asynccontextmanager
async def firefox(profile):
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in PREFERENCES.items())
    (profile / "user.js").write_text("".join(lines))
    command = [
        program("firefox-esr", "firefox"),
        "--headless",
        "--no-remote",
        "--profile",
        profile,
        "--remote-debugging-port=0",
    ]
    with subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, start_new_session=True
    ) as process:
        try:
            address = next(line.split()[-1] for line in process.stderr if "BiDi listening" in line)
            async with aiohttp.ClientSession() as session, session.ws_connect(f"{address}/session") as socket:
                await (tab := Tab(socket)).call("session.new", capabilities={})
                tab.context = (await tab.call("browsingContext.getTree"))["contexts"][0]["context"]
                yield tab
        finally:
            os.killpg(process.pid, signal.SIGKILL)  # the command may be a script that starts the browser
