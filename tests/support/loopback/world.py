"""The messages and interactions that the loopback Discord keeps, and their JSON."""

import asyncio
import time
from dataclasses import dataclass, field
from functools import cached_property

from tests.support import shown

APPLICATION_ID = 1000
EPHEMERAL = 64
GROUP_DM, PRIVATE_THREAD = 3, 12
ALL_PERMISSIONS = str(2**50 - 1)
MANAGE_SERVER_AND_MESSAGES = str(32 + 8192)
DISCORD_EPOCH = 1_420_070_400
JOINED = "2020-01-01T00:00:00+00:00"


class ApiError(Exception):
    def __init__(self, status, code, retry_after=None):
        self.status, self.code, self.retry_after = status, code, retry_after


@dataclass(frozen=True)
class Content:
    components: list
    plain: str = ""

    @cached_property
    def text(self):
        return self.plain or shown.text_of(self.components)

    @cached_property
    def enabled(self):
        return {b["label"]: b for b in shown.buttons_of(self.components) if not b.get("disabled")}


@dataclass
class Message:
    id: int
    channel: Channel
    flags: int
    content: Content
    reader: int | None = None
    """Of an ephemeral one."""
    nonce: str | None = None
    late_edits: int = 0

    def json(self):
        return {
            **dict.fromkeys(("attachments", "embeds", "mentions", "mention_roles"), ()),
            **dict.fromkeys(("pinned", "tts", "mention_everyone"), False),
            "id": str(self.id),
            "channel_id": str(self.channel.id),
            "author": user_json(APPLICATION_ID),
            "type": 0,
            "content": self.content.plain,
            "timestamp": JOINED,
            "edited_timestamp": None,
            "flags": self.flags,
            "components": self.content.components,
        }


@dataclass
class Channel:
    id: int
    guild_id: int | None = None
    user_id: int | None = None
    type: int = 0
    has_bot: bool = True
    forces_private: bool = False
    """The server lets an app that it has not added answer only in private."""
    messages: dict = field(default_factory=dict)
    watchers: list = field(default_factory=list)
    """Called with each message that is posted or edited."""

    def public(self):
        return [message for message in self.messages.values() if not message.flags & EPHEMERAL]

    def json(self):
        if self.user_id:
            return {"id": str(self.id), "type": 1, "recipients": [user_json(self.user_id)]}
        if self.type == GROUP_DM:
            return {"id": str(self.id), "type": GROUP_DM, "name": "friends", "owner_id": "1"}
        if self.type == PRIVATE_THREAD:
            counts = dict.fromkeys(("message_count", "member_count"), 0)
            state = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": JOINED}
            thread = {"parent_id": "1", "owner_id": "1", "thread_metadata": state, **counts}
            thread["guild_id"] = str(self.guild_id)
            return {"id": str(self.id), "type": PRIVATE_THREAD, "name": "cards", **thread}
        return {"id": str(self.id), "type": 0, "name": "cards", "position": 0}

    @property
    def context(self):
        return 0 if self.guild_id else 1 if self.user_id else 2

    @property
    def server_has_bot(self):
        return self.guild_id and (self.has_bot or self.type == PRIVATE_THREAD)

    def guild_json(self):
        channels = [] if self.type == PRIVATE_THREAD else [self.json()]
        return {"id": str(self.guild_id), "name": "Server", "channels": channels, "roles": []}


@dataclass
class Interaction:
    id: int
    user_id: int
    channel: Channel
    original: Message | None
    """The message that its token edits: the one pressed, until a reply takes its place."""
    made_at: float = field(default_factory=time.time)
    answered_at: float | None = None
    follow_ups: int = 0
    answered: asyncio.Event = field(default_factory=asyncio.Event)

    def json(self, kind, data):
        user, guild_id = user_json(self.user_id), self.channel.guild_id
        member = {
            "user": user,
            "roles": [],
            "flags": 0,
            "joined_at": JOINED,
            "permissions": MANAGE_SERVER_AND_MESSAGES,
        }
        return {
            "id": str(self.id),
            "application_id": str(APPLICATION_ID),
            "type": kind,
            "token": f"token{self.id}",
            "version": 1,
            "attachment_size_limit": 10**7,
            "app_permissions": ALL_PERMISSIONS,
            "channel": self.channel.json(),
            "context": self.channel.context,
            "data": data,
            **({"guild_id": str(guild_id), "member": member} if guild_id else {"user": user}),
            **({"message": self.original.json()} if self.original else {}),
        }


def user_json(user_id):
    return {"id": str(user_id), "username": f"u{user_id}", "discriminator": "0", "avatar": None}


class World:
    def __init__(self, clock):
        self.clock = clock
        self.closed_dms = set()
        self.channels = {}
        self.interactions = {}
        self._dms = {}
        self._nonces = {}
        self._last_id = 0

    def snowflake(self):
        self._last_id = max(self._last_id + 1, int((self.clock() - DISCORD_EPOCH) * 1000) << 22)
        return self._last_id

    def age(self, snowflake):
        return self.clock() - DISCORD_EPOCH - (snowflake >> 22) / 1000

    def new_server_channel(self, guild_id=None, **kind):
        is_group = kind.get("type") == GROUP_DM
        guild_id = None if is_group else guild_id or self.snowflake()
        channel = Channel(self.snowflake(), guild_id, **kind)
        self.channels[channel.id] = channel
        return channel

    def dm(self, user_id):
        if user_id not in self._dms:
            channel = self._dms[user_id] = Channel(self.snowflake(), user_id=user_id)
            self.channels[channel.id] = channel
        return self._dms[user_id]

    def post(self, channel, body, reader=None):
        nonce = body.get("enforce_nonce") and body["nonce"]
        if nonce and len(nonce) > 25:
            raise ApiError(400, 50035)
        if earlier := self._nonces.get(nonce):
            return earlier
        message = Message(self.snowflake(), channel, body.get("flags", 0), Content([]), reader)
        message.flags |= EPHEMERAL * channel.forces_private
        channel.messages[message.id] = message
        if nonce:
            self._nonces[nonce], message.nonce = message, nonce
        return self.edit(message, body)

    def edit(self, message, body):
        if not message or message.id not in message.channel.messages:
            raise ApiError(404, 10008)
        message.content = Content(body.get("components", []), body.get("content") or "")
        for watcher in message.channel.watchers:
            watcher(message)
        return message
