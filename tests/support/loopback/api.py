"""The HTTP routes that the bot uses."""

import time

from tests.support.loopback.world import APPLICATION_ID, ApiError, user_json

ANSWER_SECONDS = 3


class Api:
    def __init__(self, world, gateway):
        self.token_seconds = 15 * 60
        self.emojis = []
        self._world = world
        self._gateway = gateway

    def routes(self):
        message = "/channels/{channel}/messages/{message}"
        by_token = "/webhooks/{app}/{token}/messages/{message}"
        return [
            ("GET", "/users/@me", lambda body: user_json(APPLICATION_ID)),
            ("GET", "/oauth2/applications/@me", self._application),
            ("GET", "/gateway/bot", self._gateway_address),
            ("PUT", "/applications/{app}/commands", lambda body, app: []),
            ("GET", "/applications/{app}/emojis", lambda body, app: {"items": self.emojis}),
            ("POST", "/applications/{app}/emojis", self.add_emoji),
            ("POST", "/users/@me/channels", self._open_dm),
            ("POST", "/channels/{channel}/messages", self._post),
            ("PATCH", message, self._edit),
            ("DELETE", message, self._delete),
            ("POST", "/interactions/{interaction}/{token}/callback", self._answer),
            ("POST", "/webhooks/{app}/{token}", self._follow_up),
            ("PATCH", by_token, self._edit_by_token),
            (
                "GET",
                by_token,
                lambda body, app, token, message: self._target(token, message).json(),
            ),
        ]

    def add_emoji(self, body, app=None):
        self.emojis.append({"id": str(self._world.snowflake()), "name": body["name"]})
        return self.emojis[-1]

    def _application(self, body):
        blank = dict.fromkeys(("name", "description", "verify_key"), "")
        flags = dict.fromkeys(("bot_public", "bot_require_code_grant"), False)
        return {"id": str(APPLICATION_ID), "icon": None, "owner": user_json(1), **blank, **flags}

    def _gateway_address(self, body):
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        return {"url": self._gateway.url, "shards": 1, "session_start_limit": limit}

    def _open_dm(self, body):
        return self._world.dm(int(body["recipient_id"])).json()

    def _channel(self, channel):
        if int(channel) not in self._world.channels:
            raise ApiError(404, 10003)
        return self._world.channels[int(channel)]

    def _post(self, body, channel):
        return self._world.post(self._channel(channel), body).json()

    def _edit(self, body, channel, message):
        return self._world.edit(self._channel(channel).messages.get(int(message)), body).json()

    def _delete(self, body, channel, message):
        if not self._channel(channel).messages.pop(int(message), None):
            raise ApiError(404, 10008)

    def _answer(self, body, interaction, token):
        record, kind = self._world.interactions.get(token), body["type"]
        if record and record.answered_at:
            raise ApiError(400, 40060)
        if not record or time.time() > record.made_at + ANSWER_SECONDS:
            raise ApiError(404, 10062)
        if kind in (4, 5):
            record.original = self._world.post(record.channel, body.get("data", {}))
        elif kind == 7:
            self._world.edit(record.original, body["data"])
        record.answered_at = time.time()
        record.answered.set()
        receipt = {"id": interaction, "type": 3, "response_message_id": str(record.original.id)}
        resource = {"type": kind} | ({"message": record.original.json()} if kind in (4, 7) else {})
        return {"interaction": receipt, "resource": resource}

    def _interaction(self, token):
        record = self._world.interactions.get(token)
        if not record or not record.answered_at:
            raise ApiError(404, 10015)
        if time.time() > record.made_at + self.token_seconds:
            raise ApiError(401, 50027)
        return record

    def _target(self, token, message):
        record = self._interaction(token)
        return record.original if message == "@original" else record.channel.messages[int(message)]

    def _follow_up(self, body, app, token):
        return self._world.post(self._interaction(token).channel, body).json()

    def _edit_by_token(self, body, app, token, message):
        return self._world.edit(self._target(token, message), body).json()
