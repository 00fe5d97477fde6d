"""However a provider changes and fails during a harvest, no live record is withdrawn."""

import random

import pytest

from ingest.cli import main
from tests.support.restless import STEP, Restless, entries

ROUNDS = 3


@pytest.mark.embedded
@pytest.mark.slow
@pytest.mark.parametrize("seed", [1])
@pytest.mark.parametrize("kind", entries(""))
def test_no_live_record_is_withdrawn_and_a_quiet_harvest_is_exact(feed, provider, kind, seed):
    chance = random.Random(f"{kind} {seed}")
    provider.pages = restless = Restless(provider.url, chance)
    driver, args, metadata = entries(provider.url)[kind]
    feed.define(driver, args, **metadata)
    feed.harvest()
    for _ in range(ROUNDS):
        held = set(feed.in_force())
        restless.page_size = chance.choice([STEP, STEP, STEP - 1, 2])
        restless.unrest, restless.faults = chance.choice([0.2, 0.5]), chance.choice([0, 0.1])
        harvest = ["harvest", "test", "--catalog", str(feed.root), "--allow-removals"]
        assert main(harvest) in (0, 1)
        assert held.intersection(restless.live) <= set(feed.in_force())

        restless.unrest = restless.faults = 0
        feed.harvest("--allow-removals")
        assert sorted(feed.in_force()) == sorted(restless.live)
