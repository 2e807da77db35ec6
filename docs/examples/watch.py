#!/usr/bin/env python3
"""A view in another language. Usage: watch.py SOCKET"""
import json
import socket
import sys

connection = socket.socket(socket.AF_UNIX)
connection.connect(sys.argv[1])

for line in connection.makefile(encoding="utf-8"):
    event = json.loads(line)
    kind = event["event"]
    if kind == "snapshot":
        board = [["OX."[value] for value in row] for row in event["board"]]
    elif kind == "round_started":
        board = [["."] * event["board_size"] for _ in range(event["board_size"])]
    elif kind in ("mark_placed", "move_undone"):
        mark = event["mark"] if kind == "mark_placed" else "."
        board[event["row"] - 1][event["column"] - 1] = mark
    else:
        if kind in ("round_won", "round_drawn", "refused"):
            print(event.get("message") or event.get("mark", "nobody") + " won", flush=True)
        continue
    print("\n".join(" ".join(row) for row in board) + "\n", flush=True)
