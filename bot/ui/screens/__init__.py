"""Pure functions from a view of a table, or a query's rows, to a `Screen`."""
