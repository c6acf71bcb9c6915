from django.db import connection, transaction


class Snapshot:
    """Every row of the database. Putting them back is far quicker than making them again."""

    def __init__(self):
        self._rows = {}
        with connection.cursor() as cursor:
            for table in connection.introspection.django_table_names(only_existing=True):
                cursor.execute(f'SELECT * FROM "{table}" LIMIT 0')
                # As expressions, SQLite's values come back exactly as they are stored.
                columns = ", ".join(f'COALESCE("{each[0]}", NULL)' for each in cursor.description)
                cursor.execute(f'SELECT {columns} FROM "{table}"')
                self._rows[table] = cursor.fetchall()

    def restore(self):
        with transaction.atomic(), connection.cursor() as cursor:
            for table, rows in self._rows.items():
                cursor.execute(f'DELETE FROM "{table}"')
                if rows:
                    places = ", ".join(["%s"] * len(rows[0]))
                    cursor.executemany(f'INSERT INTO "{table}" VALUES ({places})', rows)
