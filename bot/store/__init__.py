"""SQLite storage. The only SQL in the bot."""

from bot.store.contests import Contests
from bot.store.database import Database
from bot.store.erasure import Erasure
from bot.store.log import Log
from bot.store.messages import Messages
from bot.store.moderation import Moderation
from bot.store.players import Players
from bot.store.rankings import Rankings
from bot.store.results import Results
from bot.store.servers import Servers
from bot.store.tables import Tables
from bot.store.tournaments import Tournaments
from bot.store.waking import Waking


class Store:
    def __init__(self, database: Database) -> None:
        self.transaction = database.transaction
        self.players = Players(database)
        self.erasure = Erasure(database)
        self.tables = Tables(database)
        self.log = Log(database)
        self.waking = Waking(database)
        self.messages = Messages(database)
        self.tournament_messages = Messages(database, "tournament_messages")
        self.results = Results(database)
        self.rankings = Rankings(database)
        self.contests = Contests(database)
        self.tournaments = Tournaments(database)
        self.moderation = Moderation(database)
        self.servers = Servers(database)
