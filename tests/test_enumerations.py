"""Enumerations against a title's descriptions. The expected answers are model-labelled."""

import random

import pytest

from ingest.questions.enumerations.coverage import Title

# What is asked | what is held, with bars between | the verdict | the descriptions that overlap
CASES = """
v.3 | v.1 ¦ v.2 | none |
Vol. 2 | v.1 ¦ v. 2 ¦ V.2 c.2 | whole | v. 2 ¦ V.2 c.2
t. XIV | Bd.13-15 ¦ Bd.16 | whole | Bd.13-15
II | v.1 ¦ v.2 | whole | v.2
2. Bd. | vol. 2 | whole | vol. 2
v.1-4 | v.1-2 ¦ v.3 ¦ v.4/5 ¦ v.6 | whole | v.1-2 ¦ v.3 ¦ v.4/5
v.1(1900)-v.3(1902) | v.1 1900 ¦ v.3 1902 | part | v.1 1900 ¦ v.3 1902
v.1,3 | v.1 ¦ v.2 ¦ v.3 | whole | v.1 ¦ v.3
V.1;V.1;V.2 | v.1 | part | v.1
v.2 | v.1,3-5 | none |
v.2 pt.1 | v.2 | whole | v.2
v.2 | v.2 pt.1 ¦ v.2 pt.2 | part | v.2 pt.1 ¦ v.2 pt.2
v.2:2 | v.2 pt.1 ¦ v.2, pt. 2 | whole | v.2, pt. 2
v.2 pt.3 | v.2 pt.1-2 | none |
v.2 pt.1 | v.2 no.1 | unknown |
v.48a | v.48 | unknown |
v.48b | 4-6 ¦ v.48a | none |
no.5 | v.5 | unknown |
no.1095 | v.110 no.1094-1099 | whole | v.110 no.1094-1099
no.3 | v.1 no.1-4 | unknown |
no.1950 | no.1901-2000 | whole | no.1901-2000
no.70 | no.69-1 ¦ no.69-75 | unknown |
v.14 | v.13-15 pt.1 | unknown |
ser.2 v.1 | v.1 ¦ ser.2 v.2 | none |
2nd ser. v.27 | v.27-29 ser.2 | whole | v.27-29 ser.2
v.1 | n.s. v.1 | unknown |
v.1 1990 | v.1 1907 | unknown |
1977 v.2 | 1978 v.2 | none |
v.2 | 1978 v.2 | unknown |
1977 | 1977 v.2 | part | 1977 v.2
1960 | 1958-70 | whole | 1958-70
1861-1865 | 1861/65 | whole | 1861/65
1904 | 1904/05 | part | 1904/05
1904/05 | 1903-04 ¦ 1905-06 | none |
1908 | 1908 Apr | part | 1908 Apr
1969 | no.269 1969 | unknown |
1846 | v.4 1845 ¦ v.5 1846 ¦ v.6 1848 | whole | v.5 1846
v.176 1907 | 1907 ¦ v.175 1907 | unknown |
1892 2nd ed. | 1892 | unknown |
v.109 | v.109 May 1995 ¦ v.109 June 1995 | part | v.109 May 1995 ¦ v.109 June 1995
v.5 | v.5 suppl. ¦ index v.1-25 | none |
v.5 suppl. | v.5 + suppl. | whole | v.5 + suppl.
v.1-25 index | Index v.1-25 ¦ v.1-25 | whole | Index v.1-25
v.9 | v.9 (lacks 9:5) | part | v.9 (lacks 9:5)
v.12 | v.12 1917 Botany | unknown |
v.1- | v.1 | unknown |
v.2 | ¦ v.1 | unknown |
Basement | v.1 | unknown |
c.2 | v.1 | |
v.1-999999 | v.1 | unknown |
"""


@pytest.mark.parametrize("case", CASES.strip().splitlines())
def test_verdict_and_overlapping_volumes(case):
    asked, held, verdict, overlapping = (part.strip() for part in case.split("|"))
    found, descriptions = Title(text.strip() for text in held.split("¦")).compare(asked)
    assert found == verdict
    assert sorted(descriptions or []) == sorted(filter(None, overlapping.split(" ¦ ")))
    assert (descriptions is None) == (verdict in ("unknown", ""))


@pytest.mark.parametrize("seed", range(5))
def test_any_runs_of_volumes_compare_as_sets_of_numbers(seed):
    rng = random.Random(seed)

    def run():
        first = rng.randint(1, 30)
        last = first + rng.choice([0, 0, 1, 4])
        caption = rng.choice(["v.", "Vol. ", "t. ", "Bd.", "V"])
        text = f"{caption}{first}" + (rng.choice(["-", f"-{caption}"]) + str(last)) * (last > first)
        text += rng.choice(["", " c.2", f" ({1900 + first}-{1900 + last})"])
        return text, set(range(first, last + 1))

    for _ in range(200):
        held, (asked, numbers) = dict(run() for _ in range(8)), run()
        covered = numbers & set().union(*held.values())
        verdict = "whole" if covered == numbers else "part" if covered else "none"
        found, descriptions = Title(held).compare(asked)
        assert found == verdict, (asked, list(held))
        assert set(descriptions) == {text for text in held if held[text] & numbers}
