"""Call the MCP server as an agent's program does, with the SDK's own client."""

import asyncio
from pathlib import Path

from mcp import Client, StdioServerParameters


async def main():
    html = (Path(__file__).parent / "pages/bridge.html").read_text("utf-8")
    async with Client(StdioServerParameters(command="trafilatura-dates-mcp", args=["--no-cache"])) as client:
        answer = (await client.call_tool("date_text", {"text": html})).structured_content
    print(answer["published"]["date"], answer["published"]["firm"])


asyncio.run(main())
