#!/usr/bin/env python3
"""A player in another language, which moves at random. Usage: player.py [OPTION...]"""
import json
import random
import subprocess
import sys

command = ["tictactoe", "--view", "json", "--x", "computer", "--rounds", "1", *sys.argv[1:]]
game = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")

for line in game.stdout:
    event = json.loads(line)
    if event["event"] in ("snapshot", "round_started"):
        side = range(1, event["board_size"] + 1)
        free = [[row, column] for row in side for column in side]
    elif event["event"] == "mark_placed":
        free.remove([event["row"], event["column"]])
    elif event["event"] == "game_ended":
        print(f"{event['winner'] or 'Nobody'} won")
    # A new game's snapshot is followed by round_started, which asks for the same move.
    if event.get("waiting_for") == "human" and event["event"] != "snapshot":
        row, column = random.choice([cell for cell in free if cell not in event.get("forbidden", [])])
        print(json.dumps({"command": "place", "row": row, "column": column}), file=game.stdin, flush=True)

sys.exit(game.wait())
