"""The consumers to compare with: one that echoes, and one that inserts a row for each move."""

import os
from typing import Any

import django
from channels.generic.websocket import AsyncJsonWebsocketConsumer
from channels.routing import URLRouter
from django.db import connection, models
from django.urls import path

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup()


class StoredMove(models.Model):
    run = models.BigIntegerField()
    seq = models.IntegerField()
    move = models.CharField(max_length=16)

    class Meta:
        app_label = "baselines"
        constraints = [models.UniqueConstraint(fields=["run", "seq"], name="one_stored_move")]

    def __str__(self) -> str:
        return self.move


class Echo(AsyncJsonWebsocketConsumer):
    async def receive_json(self, content: dict[str, Any]) -> None:
        await self.send_json({"type": "ack", "seq": content["seq"], "shown": []})


class Insert(Echo):
    async def receive_json(self, content: dict[str, Any]) -> None:
        await StoredMove.objects.acreate(run=id(self), seq=content["seq"], move=content["move"])
        await super().receive_json(content)


with connection.schema_editor() as editor:
    editor.create_model(StoredMove)
connection.close()

application = URLRouter([path("echo", Echo.as_asgi()), path("insert", Insert.as_asgi())])
