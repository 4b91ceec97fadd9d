"""Robots that play every variant of both games like people, from the public state alone.

A `Bot` does no I/O and reads no clock. The caller shows it each event, and asks it to act:

    bot = Bot(player, "medium", deck, random.Random())
    bot.see(state, None, now_ms)        # None at the start; later, pass each event
    if bot.due_ms is not None and now_ms >= bot.due_ms:
        command = bot.act(now_ms)       # a move to send, or None
"""

from dinotable_client.bots.bot import Bot
from dinotable_client.bots.levels import LEVELS, Skill

__all__ = ["LEVELS", "Bot", "Skill"]
