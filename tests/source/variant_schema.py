"""Derives the half of the schema that editors apply to variants from the half for full rulesets.

After editing the schema, run this file to bring the `*_change` definitions up to date.
"""

import json

from tablerules.source.bundled import DATA

PATH = DATA / "schemas" / "ruleset.schema.json"
REMOVE = {"$ref": "#/$defs/remove"}
AROUND = {
    "before": {"description": "Steps to run before the inherited ones.", "$ref": "#/$defs/steps"},
    "after": {"description": "Steps to run after the inherited ones.", "$ref": "#/$defs/steps"},
}


def with_variant_half(schema):
    full = {name: shape for name, shape in schema["$defs"].items() if not name.endswith("_change")}
    changes = {}

    def change(shape):
        """What a variant may write for a part of this shape."""
        name = shape.get("$ref", "").rpartition("/")[2]
        if name == "procedure":
            return {"anyOf": [shape, change({"$ref": "#/$defs/described_steps"})]}
        if name in full and name not in ("step", "example") and _merges(full[name]):
            if f"{name}_change" not in changes:
                changes[f"{name}_change"] = change(full[name])
            return {"$ref": f"#/$defs/{name}_change"}
        if name == "example":
            return {"type": "object"}
        if name == "examples":
            return {"type": ["string", "object"]}
        if not _merges(shape):
            return {key: value for key, value in shape.items() if key != "description"}
        result = {"type": shape["type"]}
        if keys := shape.get("properties"):
            result["properties"] = {
                key: {"description": value["description"], **removable(value)}
                for key, value in keys.items()
            } | (AROUND if "do" in keys else {})
        named = shape["additionalProperties"]
        whole = {"description": "A new part, more items for a list, or a part to replace whole."}
        if named and "properties" not in shape and "array" not in named.get("type", ()):
            whole |= named
        result["patternProperties"] = {"^(add|replace) ": whole}
        result["additionalProperties"] = named and removable(named)
        return result

    def removable(shape):
        changed = change(shape)
        target = full.get(changed.get("$ref", "").rpartition("/")[2], changed)
        if "string" in target.get("type", ()) and "enum" not in target:
            return changed
        return {"anyOf": [REMOVE, *changed.get("anyOf", [changed])]}

    change({"$ref": "#/$defs/ruleset"})
    return schema | {"$defs": full | changes}


def _merges(shape):
    return "additionalProperties" in shape


def formatted(value, indent=0, used=0):
    """JSON with each part on one line where it fits."""
    line = json.dumps(value, ensure_ascii=False)
    if not isinstance(value, dict | list) or indent + used + len(line) < 100:
        return line
    if isinstance(value, dict):
        heads = [f"{json.dumps(key)}: " for key in value]
        items, brackets = value.values(), "{}"
    else:
        heads, items, brackets = [""] * len(value), value, "[]"
    lines = [
        " " * (indent + 2) + head + formatted(item, indent + 2, len(head))
        for head, item in zip(heads, items, strict=True)
    ]
    return f"{brackets[0]}\n" + ",\n".join(lines) + f"\n{' ' * indent}{brackets[1]}"


if __name__ == "__main__":
    current = json.loads(PATH.read_text("utf-8"))
    PATH.write_text(formatted(with_variant_half(current)) + "\n", "utf-8")
