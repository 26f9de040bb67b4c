"""Scripts that were written for a release's command line still work."""

import json
from collections import defaultdict

from game.cli import main
from tests.released import doors
from tests.released.releases import for_each, read

JSON_TYPES = {
    dict: "object",
    list: "array",
    str: "string",
    bool: "boolean",
    int: "integer",
    float: "number",
    type(None): "null",
}
KEYED_BY_NAME = ("mods", "system_ms_per_frame")


def types_in(value, path="", found=None):
    """By path, such as `riders[].name` or `mods.*`."""
    found = defaultdict(set) if found is None else found
    found[path].add(JSON_TYPES[type(value)])
    if isinstance(value, list):
        for each in value:
            types_in(each, f"{path}[]", found)
    elif isinstance(value, dict):
        for key, each in value.items():
            types_in(each, f"{path}.{'*' if path in KEYED_BY_NAME else key}".lstrip("."), found)
    return found


def test_every_command_keeps_its_flags_choices_and_defaults(release):
    today = doors.commands()
    for command, flags in read(release, "listings/commands")["commands"].items():
        for flag, was in flags.items():
            now, place = today[command][flag], f"{command} {flag}"
            assert now["takes_value"] == was.get("takes_value", False), place
            assert now["repeats"] >= was.get("repeats", False), place
            if "default" in was:
                assert now["default"] == was["default"], place
            if now["choices"] is not None:
                assert "choices" in was, place
                assert set(was["choices"]) <= set(now["choices"]), place
        required = {flag for flag, now in today[command].items() if now["required"]}
        assert required <= {flag for flag, was in flags.items() if was.get("required")}, command


def test_values_at_the_ends_of_their_ranges_are_accepted(release):
    for line in read(release, "listings/commands")["accepted"]:
        doors.parse(line.split())


@for_each("name", lambda release: read(release, "listings/json"))
def test_json_keeps_its_fields_and_their_types(release, name, tmp_path, capsys):
    listed, lines = read(release, "listings/json")[name], tmp_path / "lines.jsonl"
    arguments = [word.format(mods=release / "mods", lines=lines) for word in listed["command"].split()]
    if arguments[0] == "bench":
        doors.need_graphics()
    assert main(arguments) == listed["status"]
    found = defaultdict(set)
    for text in lines.read_text("utf-8").splitlines() if lines.exists() else [capsys.readouterr().out]:
        types_in(json.loads(text), found=found)
    assert listed["fields"].keys() - found.keys() == set()
    for path, types in listed["fields"].items():
        assert found[path] <= {*types.split(), *["integer"] * ("number" in types)}, path
