import random

import pyarrow as pa
import pytest
from stdnum import isbn, issn

from ingest.hathifiles.identifiers import rules as identifiers
from ingest.hathifiles.identifiers.udfs import normalise


@pytest.mark.parametrize(
    ("field", "written", "expected"),
    [
        ("isbn", "978-0-405-04722-0", "9780405047220,0405047223"),
        ("isbn", "0405047224", "0405047224"),
        ("isbn", "9780405047229", "9780405047229,0405047223"),
        ("isbn", "9791090636071", "9791090636071"),
        ("isbn", "285367228x;0405047223|v.2", "9782853672283,285367228X,9780405047220,0405047223"),
        ("isbn", "405047223", "9780405047220,0405047223"),
        ("isbn", "405047224", ""),
        ("isbn", "v.1:0405047223/2853672280", "9780405047220,0405047223"),
        ("isbn", "(pbk.) 12345678901", ""),
        ("isbn", "\u0660" * 10, ""),
        ("issn", "0134-0451", ""),
        ("issn", "ISSN0071-688x; 0134045X", "0071688X,0134045X"),
        ("lccn", "70518371", "70518371"),
        ("lccn", " 01000285 /R,", "01000285 /R,01000285"),
        ("lccn", "agr4-12", "agr4-12,agr04000012"),
        ("lccn", "2001-1114", "2001-1114,2001001114"),
        ("lccn", "http://lccn.loc.gov/89001234", "http://lccn.loc.gov/89001234,89001234"),
        ("lccn", "85-2a", "85-2a"),
        ("lccn", "abcd 85000002", "abcd 85000002"),
        ("lccn", "SN 84001122,sn84001122", "SN 84001122,SN84001122,sn84001122"),
        ("oclc_num", "(ocolc) OCN 0012,on12,12", "12"),
        ("oclc_num", "(OCoLC)ocm00000252,ocn123456789,ON1234567890", "252,123456789,1234567890"),
        ("oclc_num", "000,ocm,12a,-5,(DLC)12", ""),
        ("source_bib_num", "a, A,,a", "a,A"),
    ],
)
def test_field_gives_its_normal_values(field, written, expected):
    assert normalise(identifiers.RULES[field], pa.array([written])).to_pylist() == [expected]


@pytest.mark.parametrize("field", identifiers.RULES)
def test_columns_give_what_the_plain_rule_gives(field):
    rng, rule = random.Random(field), identifiers.RULES[field]
    pieces = [
        "0",
        "7",
        "84001122",
        "0405047223",
        "0134-045x",
        ",",
        " ",
        "-",
        "/",
        "ocm",
        "é",
        "\xa0",
        "\r",
    ]
    fields = ["".join(rng.choices(pieces, k=rng.randint(0, 4))) for _ in range(5000)]
    assert normalise(rule, pa.array([*fields, None])).to_pylist() == [
        *(",".join(rule.values(written)) for written in fields),
        None,
    ]


def test_check_digits_agree_with_the_public_functions_of_stdnum():
    rng = random.Random(1)
    for _ in range(3000):
        number = f"{rng.randrange(10**9):09d}{rng.choice('0123456789X')}"
        forms = [isbn.to_isbn13(number), number] if isbn.is_valid(number) else [number]
        assert identifiers.isbns(number) == identifiers.isbns(forms[0]) == forms
        assert bool(identifiers.issns(number[2:])) == issn.is_valid(number[2:])
