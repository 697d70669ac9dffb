"""SQLite storage. The only SQL in the bot."""

from bot.store.dailies import Dailies
from bot.store.database import Database
from bot.store.log import Log
from bot.store.messages import Messages
from bot.store.players import Players
from bot.store.rankings import Rankings
from bot.store.results import Results
from bot.store.servers import Servers
from bot.store.tables import Tables


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.players = Players(database)
        self.tables = Tables(database)
        self.log = Log(database)
        self.messages = Messages(database)
        self.results = Results(database)
        self.rankings = Rankings(database)
        self.dailies = Dailies(database)
        self.servers = Servers(database)
