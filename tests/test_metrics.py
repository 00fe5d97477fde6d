import time

from prometheus_client.parser import text_string_to_metric_families

from tests.support.files import full, upd, volumes
from tests.support.mariadb import free_port


def pushed(site):
    path, body = site.posts.pop()
    return path, {m.name: m.samples[0].value for m in text_string_to_metric_families(body)}


def test_each_run_is_pushed_and_only_a_success_moves_last_success(warehouse, site, monkeypatch):
    monkeypatch.setenv("PUSHGATEWAY", site.url)
    monkeypatch.setenv("JOB_SUCCESS_INTERVAL", "90000")
    started = time.time()
    warehouse.land(full("0301"), volumes(3))
    path, metrics = pushed(site)
    assert path == "/metrics/job/hathifiles_database"
    assert metrics.pop("job_last_success") >= started and metrics.pop("job_duration_seconds") > 0
    assert metrics == {"job_records_processed": 3, "job_expected_success_interval": 90000}

    monkeypatch.setenv("HATHIFILES_DATABASE_JOB_NAME", "nightly")
    warehouse.run("land")
    path, metrics = pushed(site)
    assert path == "/metrics/job/nightly"
    assert metrics["job_records_processed"] == 0 and "job_last_success" in metrics

    monkeypatch.setenv("JOB_NAMESPACE", "staging")
    site.posts.clear()
    warehouse.land(upd("0301"), volumes(5))
    assert {path for path, _ in site.posts} == {"/metrics/job/nightly/instance/staging"}
    assert [pushed(site)[1]["job_records_processed"] for _ in range(3)] == [2, 2, 0]

    warehouse.land(upd("0302"), ["bad"], code=1)
    assert "job_last_success" not in pushed(site)[1]


def test_gateway_that_is_down_does_not_fail_the_load(warehouse, monkeypatch):
    monkeypatch.setenv("PUSHGATEWAY", f"127.0.0.1:{free_port()}")
    assert "metrics did not reach" in warehouse.land(full("0301"), volumes(1)).err
