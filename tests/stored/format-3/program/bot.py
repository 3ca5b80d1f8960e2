import json
import sys

for line in sys.stdin:
    if legal := json.loads(line).get("legal"):
        print(json.dumps({"move": legal[-1]}), flush=True)
