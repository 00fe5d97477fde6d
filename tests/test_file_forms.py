"""A file as people really save it gives the result of a clean one, or a message with the cause."""

import csv
import gzip
import io

import pytest

from ingest.hathifiles.fields import FIELDS, HF_COLUMNS
from ingest.hathifiles.read import blocks
from tests.support.files import HEADER, full, line, text, upd

CLEAN = [
    line("a.1", title='"Ahoy," she said', isbn="0405047223,9780405047220", author="Société"),
    line("a.2", title="Commas, and; more", rights_timestamp="2012-05-06 19:30:21", lccn="04013083"),
    line("a.3", title='"Quoted"'),
]
PLAIN = "hathi_full_20260301.txt"


def saved(delimiter=",", edit=lambda text: text, header=FIELDS, **options):
    output = io.StringIO()
    rows = [*([header] if header else []), *(edit(one).split("\t") for one in CLEAN)]
    csv.writer(output, delimiter=delimiter, **options).writerows(rows)
    return output.getvalue().encode()


def dated(first, second):
    return saved(
        edit=lambda x: x.replace("2011-09-15 04:30:52", first).replace(
            "2012-05-06 19:30:21", second
        )
    )


FORMS = {
    "plain": (PLAIN, CLEAN),
    "gzip without its extension": (PLAIN, gzip.compress(text(CLEAN))),
    "two gzip members": (PLAIN, gzip.compress(text(CLEAN[:1])) + gzip.compress(text(CLEAN[1:]))),
    "BOM": (full("0301"), b"\xef\xbb\xbf" + text(CLEAN)),
    "CRLF": (PLAIN, text(CLEAN).replace(b"\n", b"\r\n")),
    "no last newline": (PLAIN, text(CLEAN)[:-1]),
    "blank lines": (PLAIN, ["", CLEAN[0], " ", "\t" * 25, *CLEAN[1:], ""]),
    "upper-case name": ("HATHI_FULL_20260301.TXT.GZ", CLEAN),
    "browser's name": ("hathi_full_20260301.txt (1).gz", CLEAN),
    "another browser's name": ("hathi_full_20260301 (2).txt.gz", CLEAN),
    "header": (PLAIN, [HEADER, *CLEAN]),
    "upper-case header under titles": (
        PLAIN,
        ["Export", "March" + "\t" * 25, "", HEADER.upper(), *CLEAN],
    ),
    "renamed header": (
        PLAIN,
        [HEADER.replace("htid", "Volume ID").replace("title", "Name"), *CLEAN],
    ),
    "25 fields": (PLAIN, [one.removesuffix("\t") for one in CLEAN]),
    "25 fields and no last newline": (PLAIN, text(one.removesuffix("\t") for one in CLEAN)[:-1]),
    "extra columns": (
        PLAIN,
        [f"{HEADER}\tcatalog_url\thandle_url", *(f"{x}\tu\tv" for x in CLEAN)],
    ),
    "commas": (PLAIN, saved()),
    "semicolons": (PLAIN, b"sep=;\r\n" + saved(";", header=HF_COLUMNS.values())),
    "quoted tabs": (PLAIN, saved("\t")),
    "all quoted": (PLAIN, saved("\t", quoting=csv.QUOTE_ALL)),
    "numbers": (
        PLAIN,
        saved(edit=lambda x: x.replace("000000042", "42").replace("\t1961", "\t1961.0")),
    ),
    "month first": (PLAIN, dated("9/15/2011 4:30:52 AM", "5/6/2012 7:30:21 PM")),
    "day first": (PLAIN, dated("15/09/11 04:30:52", "06/05/12 19:30:21")),
    "dotted dates": (PLAIN, dated("15.09.2011 04:30:52", "06.05.2012 19:30:21")),
    "CR alone": (full("0301"), text(CLEAN).replace(b"\n", b"\r")),
    "CR alone under a header": (PLAIN, saved(lineterminator="\r")),
    "UTF-16": (PLAIN, saved("\t").decode().encode("utf-16")),
    "a tab after each line": (PLAIN, [f"{one}\t" for one in CLEAN]),
    "tabs after each line but the header": (PLAIN, [HEADER, *(f"{one}\t\t" for one in CLEAN)]),
    "no header, commas": (PLAIN, saved(header=None)),
    "no header, semicolons": (PLAIN, saved(";", header=None)),
    "no header, quoted tabs": (PLAIN, saved("\t", header=None)),
    "no header, all quoted": (PLAIN, saved("\t", header=None, quoting=csv.QUOTE_ALL)),
    "no header, decimals": (PLAIN, [x.replace("\t4242", "\t4242.0") for x in CLEAN]),
    "no header, lost zeros": (PLAIN, [x.replace("000000042", "42") for x in CLEAN]),
    "no header, local dates": (
        PLAIN,
        [x.replace("2011-09-15", "9/15/2011").replace("2012-05-06", "5/6/2012") for x in CLEAN],
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_form_gives_the_same_as_a_clean_file(warehouse, form):
    assert (
        "3 lines read, 3 added, 0 changed, 0 removed, 0 rejected"
        in warehouse.land(*FORMS[form]).out
    )
    assert warehouse.lines() == CLEAN
    assert warehouse.column("select kind from staging.hathifiles_loads") == ["full"]
    assert "0 added, 0 changed, 0 removed" in warehouse.land(full("0401"), CLEAN).out


SPOILT = {
    "order of day and month is ambiguous": dated("9/10/2011 4:30:52", "5/6/2012 19:30:21"),
    "dropped the seconds": dated("9/15/2011 4:30", "5/6/2012 19:30"),
    "'9.78E+12' as isbn on line 2": saved(
        edit=lambda x: x.replace("0405047223,9780405047220", "9.78E+12")
    ),
    "dropped leading zeros": saved(
        edit=lambda x: x.replace("000000042", "42").replace("\t0401", "\t401")
    ),
    "'rights' is column 2, and belongs in column 3": saved(
        header=["htid", "rights", "access", *FIELDS[3:]]
    ),
    "broken quoting on line 5": saved() + b'a.4,"never closed\n',
    "thousands separators": saved(edit=lambda x: x.replace("\t1961", "\t1,961")),
    "'9.78E+12' as isbn on line 1": text(
        x.replace("000000042", "42").replace("0405047223,9780405047220", "9.78E+12") for x in CLEAN
    ),
    "'4013083' as lccn on line 2": text(
        x.replace("000000042", "42").replace("\t0401", "\t401") for x in CLEAN
    ),
    "corrupt UTF-16": text(CLEAN).decode().encode("utf-16")[:-1],
    "a workbook": b"PK\x03\x04",
}


@pytest.mark.parametrize("cause", SPOILT)
def test_spoilt_file_gets_its_cause(warehouse, cause):
    assert cause in warehouse.land(PLAIN, SPOILT[cause], code=1).err
    assert warehouse.lines() == []


def test_what_a_catalogue_may_hold_is_not_taken_for_a_spreadsheet_s_work(warehouse):
    lines = [line("a.1", title='"Ahoy, there"', isbn="9.78E+12", lccn="4013083", oclc_num="12,345")]
    warehouse.land(upd("0302"), lines)
    assert warehouse.lines() == lines


def test_line_break_in_a_quoted_cell_spoils_only_its_own_line(warehouse):
    content = saved("\t", edit=lambda x: x.replace("Commas, ", "Commas,\n"))
    assert "1 rejected" in warehouse.land(PLAIN, content).out
    assert warehouse.lines() == [CLEAN[0], CLEAN[2]]


def test_line_numbers_count_the_header_and_blank_lines(warehouse, monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK_BYTES", 400)
    warehouse.land(PLAIN, ["Export", HEADER, CLEAN[0], "", "a.9\tshort", *CLEAN[1:]])
    numbers = "select line_number from staging.hathifiles_{} order by 1"
    assert warehouse.column(numbers.format("rows")) == [3, 6, 7]
    assert warehouse.column(numbers.format("rejects")) == [5]


AWKWARD = [
    '"leading',
    "trailing\\",
    "\\N",
    "NULL",
    "😀𠮷",
    "nul\0inside",
    "cr\rinside",
    "it's\\t",
    " pad ",
]


@pytest.mark.parametrize("local_infile", ["on", pytest.param("off", marks=pytest.mark.server)])
def test_awkward_text_arrives_unchanged(warehouse, request, local_infile):
    if local_infile == "off":
        request.getfixturevalue("server").admin("set global local_infile = off")
    lines = [
        line(f"a.{n}{value.strip()}", title=value, author=value, source_bib_num=value)
        for n, value in enumerate(AWKWARD)
    ]
    warehouse.land(full("0301"), [*lines, "a.x\t\\\t'"])
    assert "0 added, 0 changed" in warehouse.update(upd("0302"), lines).out
    assert warehouse.lines() == lines
    assert sorted(warehouse.query("select title, author from hf")) == sorted(
        (v, v) for v in AWKWARD
    )
    assert sorted(warehouse.column("select value from hf_source_bib")) == sorted(
        map(str.strip, AWKWARD)
    )
    assert warehouse.column("select text from hf_rejects") == ["a.x\t\\\t'"]
