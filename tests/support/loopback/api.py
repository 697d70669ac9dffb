"""The HTTP routes that the bot uses."""

import time

from tests.support.loopback.world import APPLICATION_ID, EPHEMERAL, ApiError, user_json

ANSWER_SECONDS = 3
HOUR = 60 * 60
LATE_EDITS, MOST_FOLLOW_UPS = 3, 5


class Api:
    def __init__(self, world, gateway):
        self.token_seconds = 15 * 60
        self.emojis = []
        self.install_settings = {"0": {}}
        self.commands = []
        self.rejects_commands = False
        self._world = world
        self._gateway = gateway

    def routes(self):
        message = "/channels/{channel}/messages/{message}"
        by_token = "/webhooks/{app}/{token}/messages/{message}"
        return [
            ("GET", "/users/@me", lambda body: user_json(APPLICATION_ID)),
            ("GET", "/oauth2/applications/@me", self._application),
            ("GET", "/gateway/bot", self._gateway_address),
            ("PUT", "/applications/{app}/commands", self._register),
            ("PATCH", "/applications/@me", self._edit_application),
            ("GET", "/channels/{channel}", lambda body, channel: self._channel(channel).json()),
            ("GET", "/applications/{app}/emojis", lambda body, app: {"items": self.emojis}),
            ("POST", "/applications/{app}/emojis", self.add_emoji),
            ("POST", "/users/@me/channels", self._open_dm),
            ("POST", "/channels/{channel}/messages", self._post),
            ("PATCH", message, self._edit),
            ("DELETE", message, self._delete),
            ("POST", "/interactions/{interaction}/{token}/callback", self._answer),
            ("POST", "/webhooks/{app}/{token}", self._follow_up),
            ("PATCH", by_token, self._edit_by_token),
            ("DELETE", by_token, self._delete_by_token),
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
        about = {"id": str(APPLICATION_ID), "icon": None, "owner": user_json(1), **blank, **flags}
        return about | {"integration_types_config": self.install_settings}

    def _edit_application(self, body):
        self.install_settings = body["integration_types_config"]
        return self._application(body)

    def _register(self, body, app):
        installs = {str(kind) for command in body for kind in command["integration_types"]}
        if self.rejects_commands or not installs <= self.install_settings.keys():
            raise ApiError(400, 50035)
        self.commands = body
        return []

    def _gateway_address(self, body):
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        return {"url": self._gateway.url, "shards": 1, "session_start_limit": limit}

    def _open_dm(self, body):
        return self._world.dm(int(body["recipient_id"])).json()

    def _channel(self, channel):
        if int(channel) not in self._world.channels:
            raise ApiError(404, 10003)
        found = self._world.channels[int(channel)]
        if not found.has_bot:
            raise ApiError(403, 50001)
        return found

    def _post(self, body, channel):
        if self._channel(channel).user_id in self._world.closed_dms:
            raise ApiError(403, 50278)
        return self._world.post(self._channel(channel), body).json()

    def _edit(self, body, channel, message):
        target = self._channel(channel).messages.get(int(message))
        if target and self._world.age(target.id) > HOUR:
            target.late_edits += 1
            if target.late_edits > LATE_EDITS:
                raise ApiError(429, 30046, retry_after=4)
        return self._world.edit(target, body).json()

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
            record.original = self._world.post(record.channel, body.get("data", {}), record.user_id)
        elif kind == 7:
            self._world.edit(record.original, body["data"])
        record.answered_at = time.time()
        record.answered.set()
        receipt = {"id": interaction, "type": 3, "response_message_id": str(record.original.id)}
        receipt["response_message_ephemeral"] = bool(record.original.flags & EPHEMERAL)
        resource = {"type": kind} | ({"message": record.original.json()} if kind in (4, 7) else {})
        return {"interaction": receipt, "resource": resource}

    def _interaction(self, token):
        record = self._world.interactions.get(token)
        if not record or not record.answered_at:
            raise ApiError(404, 10015)
        if self._world.age(record.id) > self.token_seconds:
            raise ApiError(401, 50027)
        return record

    def _target(self, token, message):
        record = self._interaction(token)
        return (
            record.original if message == "@original" else record.channel.messages.get(int(message))
        )

    def _follow_up(self, body, app, token):
        record = self._interaction(token)
        record.follow_ups += 1
        if record.follow_ups > MOST_FOLLOW_UPS and not record.channel.has_bot:
            raise ApiError(400, 40094)
        return self._world.post(record.channel, body, record.user_id).json()

    def _delete_by_token(self, body, app, token, message):
        target = self._target(token, message)
        if not target or not target.channel.messages.pop(target.id, None):
            raise ApiError(404, 10008)

    def _edit_by_token(self, body, app, token, message):
        return self._world.edit(self._target(token, message), body).json()
