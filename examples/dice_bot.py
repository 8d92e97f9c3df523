"""A bot that answers `!roll 2d6` in the chat. Invite it as a player, then: python dice_bot.py LINK"""

import asyncio
import sys

from rollbook_clients.client import Client, Refused


async def main(link: str) -> None:
    async with Client(link) as table:
        async for said in table.events("Said"):
            word, _, dice = said.get("words", "").partition(" ")
            if word == "!roll" and "audience" not in said:  # A whisper gets no public answer.
                try:
                    await table.command("roll", {"dice": dice})
                except Refused as refusal:
                    await table.command("say", {"text": f"I cannot roll that. {refusal}"})


asyncio.run(main(sys.argv[1]))
