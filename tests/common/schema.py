"""Holds each line of input to the schema. Unlike a reader, it allows no unknown field."""
import json
import sys

import jsonschema

with open(sys.argv[1], encoding="utf-8") as file:
    schema = json.load(file)
validator = jsonschema.Draft202012Validator({**schema, "unevaluatedProperties": False})
for line in sys.stdin:
    if not validator.is_valid(json.loads(line)):
        print(line.strip())
