"""Tables as a service, which knows neither who is showing a game nor what it is played for.

Commands go in through `Hall` and `Table`. Views, refusals and outcomes come out.
"""
