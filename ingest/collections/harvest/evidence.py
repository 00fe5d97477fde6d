"""When a record may be withdrawn.

A record that we held and that a listing lacks is *missing*. It goes only on good evidence: the
provider says that it is gone, or a second whole listing bears out the first.
"""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from ingest.collections.harvest.drivers.visit import Visit


class Verdict(Enum):
    WITHDRAW = auto()
    KEEP = auto()
    LIST_AGAIN = auto()  # And keep it meanwhile.


@dataclass(frozen=True)
class Missing:
    number: int  # Among the spool's held items.
    key: str
    record_id: str


@dataclass(frozen=True)
class Listing:
    visit: Visit
    names: list[str]
    earlier: "Listing | None"

    def verdict(self, record: Missing) -> Verdict:
        visit, earlier = self.visit, self.earlier
        if visit.may_be_failed_item(record.key, record.record_id):
            return Verdict.KEEP
        if record.key in visit.gone_keys:
            was_gone = earlier and record.key in earlier.visit.gone_keys
            return Verdict.WITHDRAW if was_gone else Verdict.LIST_AGAIN
        if not (earlier and self.bears_out_earlier):
            return Verdict.LIST_AGAIN
        if not visit.is_whole:  # It would be so again.
            return Verdict.KEEP
        return Verdict.WITHDRAW if earlier.visit.is_whole else Verdict.LIST_AGAIN

    @property
    def may_have_skipped_new_records(self) -> bool:
        return self.visit.is_in_doubt and not self.bears_out_earlier

    @cached_property
    def bears_out_earlier(self) -> bool:
        """Whether the provider's list stood still while the earlier listing read it.

        Pages skip a record only if one that was already read leaves or moves down. The later
        listing then lacks that one, or the earlier has it twice.
        """
        if not (earlier := self.earlier):
            return False
        if (earlier.names, earlier.visit.repeats) == (self.names, self.visit.repeats):
            return True
        names = set(earlier.names)
        has_repeats = earlier.visit.repeats or len(names) < len(earlier.names)
        return not has_repeats and names <= set(self.names)
