"""Spare dbt from reading the same Jinja again in each of the suite's hundreds of runs."""

from jinja2.sandbox import SandboxedEnvironment


def remember_templates():
    for name in "parse", "compile":
        setattr(SandboxedEnvironment, name, remembering(getattr(SandboxedEnvironment, name)))


def remembering(method):
    results = {}

    def remembered(environment, source, *arguments, **options):
        key = (type(environment), source, *arguments, *options.items())
        if key not in results:
            results[key] = method(environment, source, *arguments, **options)
        return results[key]

    return remembered
