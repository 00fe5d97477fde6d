"""A provider whose records change, and whose answers fail, while a harvest reads them."""

import itertools
import threading
from urllib.parse import parse_qsl, urlsplit

from tests.support.provider import manifest, oai, oai_header, oai_record

STEP = 4
ID = {"id": {"path": "id"}}
XML = {"record_selector": {"path": "i"}, "fields": {"id": {"path": "."}}}


def entries(url):
    """Return the driver, args and metadata for each kind of paging."""
    ranges = {"pages_url": url + "/ranges?at={offset}", "limit": STEP, "page_data": "items"}
    counted = {"query_param": "at", "result_count": "total"}
    window = {"pagination": True, "increment": STEP, "max_results": {"path": "total"}}
    iiif = {"fields": {"id": {"path": "@id"}}}

    def json(path, paging):
        args = {"collection_url": url + path, "record_selector": "items", "paging": paging}
        return "json", args, {"fields": ID}

    def xml(path, paging, metadata=XML):
        return "xml", {"collection_url": url + path, "paging": paging}, metadata

    def oai_entry(path, **args):
        return "oai_xml", {"collection_url": url + path, "metadata_prefix": "oai_dc", **args}, {}

    return {
        "oai, whole": oai_entry("/forgetful", full_harvest=True),
        "oai, no deletions": oai_entry("/forgetful"),
        "oai, persistent": oai_entry("/persistent"),
        "oai, no GetRecord": oai_entry("/bare"),
        "json offsets": json("/offsets", counted | {"increment": STEP}),
        "json numbers": json("/numbers", counted | {"increment": 1, "skip_first": True}),
        "json ids": json("/object?id=", ranges),
        "iiif ranges": ("iiif_json_v3", {"paging": ranges | {"page_data": "manifests"}}, iiif),
        "iiif pages": ("iiif_json", {"collection_url": url + "/collection"}, iiif),
        "iiif nested": ("iiif_json", {"collection_url": url + "/tree"}, iiif),
        "xml counter": xml("/counter?at={offset}", {"increment": 1}),
        "xml tokens": xml("/tokens?at={offset}", {"resumptionToken": True}),
        "xml windows": xml("/windows?at={start}", window),
        "xml links": xml("/links", {"link_text": "XML", "base_url": url}, {"fields": {"id": {"path": "text()"}}}),
        "csv": ("csv", {"urlpath": [f"{url}/table?at={n}" for n in range(3)]}, {}),
        "hathi_trust": (
            "hathi_trust",
            {"collection_url": url + "/table", "object_path": "id"},
            {"catalog_url": url + "/marc?id={id}"},
        ),
    }  # fmt: skip


class Restless:
    """Stands in for a Provider's pages."""

    def __init__(self, url, random):
        self.url, self.random, self.lock = url, random, threading.Lock()
        self.serials = itertools.count()
        self.live = [f"r{next(self.serials)}" for _ in range(14)]
        self.deleted, self.unrest, self.faults, self.page_size = [], 0, 0, STEP

    def change(self):
        live, random = self.live, self.random
        action = random.choice(["add", "delete", "move", "swap"] if len(live) > 9 else ["add"])
        first, second = random.randrange(len(live)), random.randrange(len(live))
        if action == "add":
            live.insert(first, f"r{next(self.serials)}")
        elif action == "delete":
            self.deleted.append(live.pop(first))
        elif action == "move":
            live.insert(second, live.pop(first))
        else:
            live[first], live[second] = live[second], live[first]

    def get(self, address, _):
        parts = urlsplit(address)
        query = dict(parse_qsl(parts.query))
        with self.lock:
            while self.random.random() < self.unrest:
                self.change()
            if self.random.random() < self.faults:
                return self.random.choice([403, 503, "<html>Busy</html>", '{"items": ['])
            if "id" in query and query["id"] not in self.live:
                return 404
            return getattr(self, parts.path[1:])(**query)

    def page(self, at):
        return self.live[int(at) : int(at) + self.page_size]

    def following(self, at):
        return int(at) + self.page_size if int(at) + self.page_size < len(self.live) else ""

    def offsets(self, at=0):
        return {"total": len(self.live), "items": [{"id": x} for x in self.page(at)]}

    def numbers(self, at=1):
        page = self.offsets((int(at) - 1) * self.page_size)
        return page | {"total": -(-len(self.live) // self.page_size)}

    def ranges(self, at):
        return {"items": self.offsets(at)["items"], "manifests": self.manifests(self.page(at))}

    def object(self, id):
        return {"items": {"id": id}}

    def manifests(self, names):
        return [{"@id": f"{self.url}/manifest?id={x}"} for x in names]

    def manifest(self, id):
        return manifest(id)

    def collection(self, at=0):
        following = self.following(at) and f"/collection?at={self.following(at)}"
        return {
            "total": len(self.live),
            "manifests": self.manifests(self.page(at)),
            "next": following,
        }

    def tree(self, part=None):
        if part is None:
            return {"collections": [f"/tree?part={n}" for n in range(3)]}
        return {"manifests": self.manifests(x for x in self.live if int(x[1:]) % 3 == int(part))}

    def windows(self, at, rest=""):
        items = "".join(f"<i>{x}</i>" for x in self.page(at))
        return f"<feed><total>{len(self.live)}</total>{items}{rest}</feed>"

    def counter(self, at):
        return self.windows((int(at) - 1) * self.page_size)

    def tokens(self, at):
        return self.windows(at, f"<resumptionToken>at={self.following(at)}</resumptionToken>")

    def links(self):
        return "".join(f'<a href="/document?id={x}">XML</a>' for x in self.live)

    def document(self, id):
        return f"<i>{id}</i>"

    def table(self, at=None):
        return "\n".join(["id", *(self.live if at is None else self.live[int(at) :: 3])])

    def marc(self, id):
        return f'<record><controlfield tag="001">{id}</controlfield></record>'

    def forgetful(self, verb, deletions="no", identifier=None, resumptionToken=0, **_):
        if verb == "Identify":
            return oai(f"<Identify><deletedRecord>{deletions}</deletedRecord></Identify>")
        if verb == "GetRecord":
            found = f"<GetRecord>{oai_record(identifier, 'Title')}</GetRecord>"
            return oai(found if identifier in self.live else '<error code="idDoesNotExist"/>')
        titles = dict.fromkeys(self.live, "Title")
        titles |= dict.fromkeys(self.deleted if deletions == "persistent" else ())
        start, element = int(resumptionToken), oai_record if verb == "ListRecords" else oai_header
        end = start + self.page_size
        page = "".join(element(*record) for record in list(titles.items())[start:end])
        token = f'completeListSize="{len(titles)}">{end if end < len(titles) else ""}'
        return oai(f"<{verb}>{page}<resumptionToken {token}</resumptionToken></{verb}>")

    def persistent(self, verb, **query):
        return self.forgetful(verb, "persistent", **query)

    def bare(self, verb, **query):
        return self.forgetful(verb, **query) if verb == "ListRecords" else 404
