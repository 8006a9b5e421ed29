"""Random edits of saves and packs, for the tests and for the fuzzer."""

import re

_VALUES = [
    None,
    True,
    0,
    -1,
    1,
    7,
    10**30,
    2.7,
    "",
    "x",
    "false",
    "2d6",
    [],
    [[]],
    [1],
    {},
    {"type": "x"},
]


def _places(data):
    for key in list(data) if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], (dict, list)):
            yield from _places(data[key])


def mutated(data, lots):
    """`data` with one value changed, removed, or copied from elsewhere in it."""
    places = list(_places(data))
    (owner, key), (other, other_key) = lots.choice(places), lots.choice(places)
    match lots.randrange(3):
        case 0:
            del owner[key]
        case 1 if not isinstance(other[other_key], (dict, list)):
            owner[key] = other[other_key]
        case _:
            owner[key] = lots.choice(_VALUES)
    return data


def mutated_text(text, lots):
    """`text` with one word, number or mark changed or removed."""
    tokens = re.findall(r'"[^"\n]*"|\w+|\s+|.', text)
    place = lots.choice([n for n, token in enumerate(tokens) if token.strip()])
    alike = [
        token
        for token in tokens
        if token[0] == tokens[place][0] or (token + tokens[place]).isdigit()
    ]
    tokens[place] = lots.choice(
        [lots.choice(alike)] * 6 + ["", "0", "-3", "2.7", '"x"', "99999", "[]", "true", "\0"]
    )
    return "".join(tokens)
