import os


def handle(event, context):
    return {"table": os.environ["TABLE"], "received": len(event.get("Records", []))}
