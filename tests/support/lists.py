"""Requests and answers of providers that page."""

from datetime import UTC, datetime

from tests.support.provider import oai, oai_page, oai_record

FIRST, NEXT = "/?verb=ListRecords&metadataPrefix=oai_dc", "/?verb=ListRecords&resumptionToken="
IDENTIFIERS = "/?verb=ListIdentifiers&metadataPrefix=oai_dc"
GET = "/?verb=GetRecord&metadataPrefix=oai_dc&identifier="
NO_MATCH, UNKNOWN = oai('<error code="noRecordsMatch"/>'), oai('<error code="idDoesNotExist"/>')
REFUSED = oai('<error code="badArgument"/>')


def since(time=""):
    return f"{FIRST}&from={datetime.now(UTC).date()}{time}"


def identify(deletions, granularity="YYYY-MM-DD"):
    return oai(
        f"<Identify><deletedRecord>{deletions}</deletedRecord>"
        f"<granularity>{granularity}</granularity></Identify>"
    )


def one(name, title="Old"):
    return oai(f"<GetRecord>{oai_record(name, title)}</GetRecord>")


def old(names, token="", size=None):
    return oai_page(dict.fromkeys(names, "Old"), token, size)


def define_offsets(feed, provider, names, page_size, total=None):
    def page(at):
        found = [{"id": name} for name in names[at : at + page_size]]
        return {"total": total or len(names), "results": found}

    provider.pages = {f"/?at={at}" if at else "/": page(at) for at in range(40)}
    paging = {"increment": 4, "query_param": "at", "result_count": "total"}
    args = {"collection_url": provider.url + "/", "record_selector": "results", "paging": paging}
    feed.define("json", args, fields={"id": {"path": "id"}})
