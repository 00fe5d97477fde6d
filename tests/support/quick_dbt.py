"""Spare dbt the work that it would repeat in each of the suite's hundreds of runs."""

from importlib.util import find_spec

from jinja2.sandbox import SandboxedEnvironment


def quicken_dbt():
    for name in "parse", "compile":
        setattr(SandboxedEnvironment, name, remembering(getattr(SandboxedEnvironment, name)))
    if find_spec("dbt_common"):  # dbt 1.8 and later.
        from dbt_common.behavior_flags import BehaviorFlagRendered

        # To name a flag's module in a warning, dbt reads the source of pytest's whole stack.
        BehaviorFlagRendered._default_source = staticmethod(lambda: "dbt")


def remembering(method):
    results = {}

    def remembered(environment, source, *arguments, **options):
        key = (type(environment), source, *arguments, *options.items())
        if key not in results:
            results[key] = method(environment, source, *arguments, **options)
        return results[key]

    return remembered
