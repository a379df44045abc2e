"""Whether a change to a JSON Schema breaks those who send it, or those who read it."""

_LOWER_LIMITS = ("minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties")
_UPPER_LIMITS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties")
_SCHEMAS = ("items", "additionalProperties", "propertyNames")
_UNDERSTOOD = {
    *_LOWER_LIMITS,
    *_UPPER_LIMITS,
    *_SCHEMAS,
    *("type", "enum", "properties", "required", "prefixItems", "patternProperties", "default"),
    *("discriminator", "$defs", "title", "description", "examples", "deprecated"),
}
_TYPES = {type(None): "null", bool: "boolean", int: "integer", float: "number", str: "string"}


def resolved(node, document):
    while isinstance(node, dict) and "$ref" in node:
        target = document
        for part in node["$ref"].split("/")[1:]:
            target = target[part]
        node = {**target, **{key: value for key, value in node.items() if key != "$ref"}}
    return node


class Comparison:
    """What a client sends must still be taken. What it reads must be what it was told to expect,
    but for new fields and new tagged kinds, which clients are told to ignore.
    """

    def __init__(self, old_document, new_document, is_sent):
        self._documents = old_document, new_document
        self._is_sent = is_sent
        self._followed = set()

    def breaks(self, old, new, place):
        if isinstance(old, dict) and isinstance(new, dict) and "$ref" in old and "$ref" in new:
            if (pair := (repr(old), repr(new))) in self._followed:
                return
            self._followed.add(pair)
        if self._is_sent and _default(old) not in (..., _default(new)):
            yield f"{place}: the default has changed"
        olds, news = (_kinds(*each) for each in zip((old, new), self._documents, strict=True))
        narrows, wides = self._narrow_and_wide(olds, news)
        for narrow in narrows:
            yield from self._fit(narrow, wides, place)
        if not self._is_sent:
            for tag in {_tag(each) for each in olds} - {_tag(each) for each in news} - {None}:
                yield f"{place}: the kind {tag} is gone"

    def _narrow_and_wide(self, old, new):
        """Whatever the first allows, the second must. It is its own inverse."""
        return (old, new) if self._is_sent else (new, old)

    def _fit(self, narrow, wides, place):
        if {} in wides:
            return
        kind, tag = narrow.get("type"), _tag(narrow)
        types = (kind, "number") if kind == "integer" else (kind,)
        alike = [each for each in wides if each.get("type") in types and _tag(each) in (tag, None)]
        if not alike:
            if self._is_sent or not (tag and any(map(_tag, wides))):
                what = tag or narrow.get("enum", [kind or "anything"])[0]
                verb = "is no longer taken" if self._is_sent else "may now be sent"
                yield f"{place}: {what} {verb}"
            return
        place = f"{place}<{tag}>" if tag else place
        trials = []
        for wide in alike:
            followed = self._followed if len(alike) == 1 else {*self._followed}
            self._followed, before = followed, self._followed
            trials.append([*self._differences(narrow, wide, place)])
            self._followed = before
        yield from min(trials, key=len)

    def _differences(self, narrow, wide, place):
        old, new = self._narrow_and_wide(narrow, wide)
        if "enum" in wide and narrow.get("enum") != wide["enum"]:
            what = narrow.get("enum", ["any value"])[0]
            yield f"{place}: {what} {'is no longer taken' if self._is_sent else 'may now be sent'}"
        for limits, sign in ((_LOWER_LIMITS, -1), (_UPPER_LIMITS, 1)):
            for limit in wide.keys() & limits:
                if limit not in narrow or sign * narrow[limit] > sign * wide[limit]:
                    yield f"{place}: {limit} went from {old.get(limit)} to {new.get(limit)}"
        # Of a pattern, a format or a keyword that is new to us, only sameness is known to be safe.
        for keyword in wide.keys() - _UNDERSTOOD:
            if narrow.get(keyword) != wide[keyword]:
                yield f"{place}: {keyword} has changed"
        yield from self._fields(old, new, place)
        yield from self._parts(old, new, place)

    def _fields(self, old, new, place):
        old_fields, new_fields = old.get("properties", {}), new.get("properties", {})
        for name, schema in old_fields.items():
            if name in new_fields:
                yield from self.breaks(schema, new_fields[name], f"{place}.{name}")
            else:
                yield f"{place}.{name}: is gone"
        narrow, wide = self._narrow_and_wide(old.get("required", ()), new.get("required", ()))
        for name in set(wide) - set(narrow):
            if name in new_fields:
                yield f"{place}.{name}: is {'now' if self._is_sent else 'no longer'} required"

    def _parts(self, old, new, place):
        for keyword in _SCHEMAS:
            if keyword in old or keyword in new:
                pair = old.get(keyword, True), new.get(keyword, True)
                if self._is_sent or keyword != "additionalProperties" or pair[0] is not False:
                    yield from self.breaks(*pair, f"{place}[]")
        for keyword in ("prefixItems", "patternProperties"):
            olds, news = (_by_key(each.get(keyword, ())) for each in (old, new))
            if olds.keys() != news.keys():
                yield f"{place}: {keyword} has changed"
            for key in olds.keys() & news.keys():
                yield from self.breaks(olds[key], news[key], f"{place}[{key}]")


def _default(schema):
    return schema.get("default", ...) if isinstance(schema, dict) else ...


def _by_key(parts):
    return parts if isinstance(parts, dict) else dict(enumerate(parts))


def _kinds(schema, document):
    """Alternatives of one type each, and one for each value of an enum. `{}` is anything."""
    if isinstance(schema, bool):
        return [{}] if schema else []
    schema = dict(resolved(schema, document))
    if options := schema.pop("anyOf", None) or schema.pop("oneOf", None):
        return [
            kind
            for option in options
            for kind in _kinds({**schema, **resolved(option, document)}, document)
        ]
    if "const" in schema:
        schema["enum"] = [schema.pop("const")]
    if "enum" in schema:
        return [{"type": _TYPES.get(type(each)), "enum": [each]} for each in schema["enum"]]
    if isinstance(types := schema.get("type"), list):
        return [{**schema, "type": each} for each in types]
    if types == "null":
        return [{"type": "null", "enum": [None]}]
    says_nothing = schema.keys() <= {"title", "description", "default", "examples", "$defs"}
    return [{} if says_nothing else schema]


def _tag(schema):
    field = schema.get("properties", {}).get("type", {})
    values = [field["const"]] if "const" in field else field.get("enum", ())
    return values[0] if len(values) == 1 else None
