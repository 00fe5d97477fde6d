"""Tell a table that was cut in its last cell from one that only lacks a final line break.

The file alone cannot show which it is, so it is compared with the last harvest.
"""

from ingest.collections.digests import digest
from ingest.collections.harvest.documents import LONE_SURROGATE, json_text
from ingest.collections.harvest.drivers.visit import Visit
from ingest.collections.harvest.spool import LOOKUP


class Ending:
    def __init__(self, visit: Visit, source: str) -> None:
        self.visit, self.spool, self.key = visit, visit.client.spool, digest(source)
        # The id of the file's last row at the last harvest, if a line break followed it.
        self.former_id = self.spool.find(LOOKUP, self.key, "held")
        self.is_past_former_end = not self.former_id
        self.last_id = ""

    def pass_row(self, row_id: str) -> None:
        self.last_id = row_id
        self.is_past_former_end |= row_id == self.former_id

    def is_cut_in(self, keys: list[str], row: list[str], row_id: str) -> bool:
        """Judge a last row that no line break follows."""
        self.last_id, cells = "", dict(zip(keys, row, strict=False))
        filled = {key: cell for key, cell in cells.items() if cell}
        if self.visit.holds(json_text(filled)):
            return not (self.is_past_former_end or row_id == self.former_id)
        last_key, last_cell = [*cells.items()][-1]
        if not self.is_past_former_end or LONE_SURROGATE.match(last_cell[-1:]):  # Half a letter.
            return True
        start = json_text(filled | {last_key: last_cell}).removesuffix('"}')
        return any((item.body or "").startswith(start) for item in self.visit.held_items())

    def remember(self) -> None:
        self.spool.remove(LOOKUP, self.key)
        if row_id := self.last_id if self.visit.is_whole else self.former_id:
            self.spool.add(LOOKUP, self.key, row_id)
