"""What must be shown of a game's cards. Each clause meets each place, and each moment."""

import re
from collections import Counter
from functools import cache, partial
from importlib import import_module
from importlib.util import find_spec
from itertools import chain, islice, product
from random import Random

import attrs

import tabletop_engine as tt
from tabletop_engine.core import Ability, Condition, Cost, Limit, Modifier, Outcome
from tabletop_engine.core.base.records import find_all
from tabletop_engine.core.content.shape import annotated_fields

from .places import cards_of, edited_everywhere, held_by, is_a, places
from .stretches import Stretches
from .trials import PLAYS, Draft, Trials
from .values import changes, record_of, words

_SAMPLES = 3
_HOSTS = 2


def _distinct(items):
    return [*{repr(each): each for each in items}.values()]


class Claims:
    """`tests/games/<name>/card_fields.py` may give these:

    `SPLIT_BY`: for a section, the field that tells its sorts of card apart.
    `NOT_PLAYED`: for the pattern of a claim that need not hold, the reason.
    `rare_positions()`: games that stand where play seldom goes.
    """

    def __init__(self, name, tries):
        game, module = tt.new_game(name, 0), f"tests.games.{name}.card_fields"
        given = vars(import_module(module)) if find_spec(module) else {}
        self.spec, self.content, self.cards = game.rules.spec, game.content, cards_of(game.content)
        self.not_played = given.get("NOT_PLAYED", {})
        stretches = Stretches(self.spec, given.get("rare_positions", list))
        self.trials = Trials(self.spec, self.content, stretches, tries)
        split_by = given.get("SPLIT_BY", {})
        self.places = [*places(self.spec, self.content, lambda s: split_by.get(s, ""))]
        self._wide = [*places(self.spec, self.content, lambda section: "target")]
        self._abilities = [*find_all(Ability, self.content)]
        self._samples, self._plain = cache(self._samples), cache(self._plain)
        self._ability_works = cache(self._ability_works)
        self._modifier_works = cache(self._modifier_works)

    def all(self):
        """A function that gives the verdict, by the name of each claim."""
        claims = self._of_fields(), self._of_lists(), self._of_modifiers(), self._of_abilities()
        return {name: claim for name, claim in chain(*claims) if not self.is_excused(name)}

    def is_excused(self, name):
        return any(re.fullmatch(pattern, name) for pattern in self.not_played)

    def generated_cards(self, seed, changes=24):
        """Cards that load, with clauses in places and at moments that are drawn by lot."""
        lots, cards = Random(seed), {}
        hosts = [place for place in self.places if is_a(place.hint, Ability)]
        hosts = hosts or [place for place in self._wide if is_a(place.hint, Outcome)]
        limits = [*find_all(Limit, self.content)] or [None]
        for _ in range(10 * changes):
            (place,) = lots.choices(hosts, [len(place.keys) for place in hosts])
            place = place._replace(keys=lots.sample(place.keys, 1 + len(place.keys) // 20))
            outcome = lots.choice(self._samples(lots.choice(self._kinds(Outcome))))
            if is_a(place.hint, Ability):
                moment = lots.choice([each.when for each in self._abilities])
                optional, limit = lots.random() < 0.8, lots.choice(limits)
                draft = self._with_ability(place, moment, optional, outcome, limit=limit)
            else:
                draft = Draft(place.written(self.cards, lambda old, new=outcome: (new,)))
            if changes and (loaded := self.trials.accepted(draft._replace(base=cards))):
                cards, changes = cards | loaded[0].cards, changes - 1
        return cards

    def _kinds(self, family):
        vocabulary = self.spec.codec.vocabulary
        return [kind for kind in vocabulary if issubclass(kind, family) and kind is not family]

    def _samples(self, kind):
        """Some that the game's own cards have, from first to last."""
        seen = _distinct(each for each in find_all(kind, self.content) if type(each) is kind)
        return seen[:: 1 + len(seen) // _SAMPLES] or [record_of(self.content, kind)]

    def _plain(self, moment=None):
        """Outcomes that are likely to work: those that cards have then, and the commonest."""
        then = [each.do[0] for each in self._abilities if each.when == moment and each.do]
        common = Counter(map(type, find_all(Outcome, self.content))).most_common(3)
        return _distinct(then)[:2] + [self._samples(kind)[0] for kind, _ in common]

    def _of_fields(self):
        for place in self.places:
            if not is_a(place.hint, (Outcome, Condition, Cost, Ability, Modifier)):
                for ending, each in changes(self.content, place.owner, place.path[-1]).items():
                    yield place.name + ending, partial(self._field, place, each)
        held = [held_by(place.hint) for place in self.places if is_a(place.hint, Ability)]
        shared = [Limit] * bool(held) + [Modifier] * bool(any(find_all(Modifier, self.content)))
        for kind in dict.fromkeys([*self._kinds((Outcome, Condition, Cost)), *held, *shared]):
            for field in annotated_fields(kind):
                if field not in ("when", "value") or kind not in (*held, Modifier):
                    for ending, each in changes(self.content, kind, field).items():
                        name = f"any {getattr(kind, 'tag', kind.__name__)}.{field}{ending}"
                        yield name, partial(self._clause_field, kind, field, each)

    def _field(self, place, changes):
        """On all the cards, and then on every other one: a figure may only rank them."""
        shares = place, place._replace(keys=place.keys[::2])
        drafts = (Draft(each.written(self.cards, change)) for each in shares for change in changes)
        return self.trials.verdict(drafts, place.name, place.keys[0][0])

    def _clause_field(self, kind, field, changes):
        """On the game's own cards, and on cards where the clause was seen to work."""

        def bases():
            yield {}
            yield from (each.draft.cards for each in islice(self._working(kind), _HOSTS))

        def drafts():
            for base in bases():
                cards = base or {k: c for k, c in self.cards.items() if any(find_all(kind, c))}
                for change in changes:
                    new = {k: edited_everywhere(c, kind, field, change) for k, c in cards.items()}
                    yield Draft({k: c for k, c in new.items() if c != cards[k]}, base=base)

        return self.trials.verdict(drafts(), kind)

    def _working(self, kind):
        """Verdicts in which a clause that no card has was seen to work."""
        if any(find_all(kind, self.content)) or not hasattr(kind, "tag"):
            return iter(())
        claims = chain(self._of_abilities(), self._of_lists())
        verdicts = (claim() for name, claim in claims if name.endswith(f": {kind.tag}"))
        return (each for each in verdicts if each.says == PLAYS)

    def _of_lists(self):
        """Outcomes, conditions and costs that stand on a card outside any ability."""
        for place in self._wide:
            if is_a(place.hint, (Outcome, Condition, Cost)):
                for kind in self._kinds(held_by(place.hint)):
                    yield f"{place.name}: {kind.tag}", partial(self._in_list, place, [kind])
        for place in self.places:
            if is_a(place.hint, Outcome) and place not in self._wide:
                kinds = [type(each) for each in self._plain()]
                yield f"{place.name}: anything", partial(self._in_list, place, kinds)

    def _in_list(self, place, kinds):
        def drafts():
            for record in map(attrs.evolve, chain.from_iterable(map(self._samples, kinds))):
                cards = place.written(self.cards, lambda old, new=record: place.holding(new))
                yield Draft(cards, None if isinstance(record, Condition) else record)

        return self.trials.verdict(drafts(), place.name, *kinds)

    def _of_modifiers(self):
        hosts = [place for place in self.places if is_a(place.hint, Modifier)]
        for value in self.spec.values if hosts else ():
            for place in hosts:
                yield f"{place.name}: {value}", partial(self._modifier_works, place, value)
            for kind in self._kinds(Condition):
                claim = partial(self._conditional_modifier, hosts, value, kind)
                yield f"a modifier of {value} if: {kind.tag}", claim

    def _modifiers(self, place, value, conditions=()):
        for add in (3, -3):
            new = Modifier(value, add, conditions=conditions)
            yield Draft(place.written(self.cards, lambda old, new=new: (*old, new)))

    def _modifier_works(self, place, value):
        return self.trials.verdict(self._modifiers(place, value), (place.name, value), value)

    def _conditional_modifier(self, hosts, value, kind):
        works = (place for place in hosts if self._modifier_works(place, value).says == PLAYS)
        drafts = (
            draft
            for place in islice(works, _HOSTS)
            for condition in self._samples(kind)
            for draft in self._modifiers(place, value, (condition,))
        )
        return self.trials.verdict(drafts, value, kind)

    def _of_abilities(self):
        hosts = [place for place in self.places if is_a(place.hint, Ability)]
        hosts.sort(key=lambda place: -len(place.keys))
        moments = words(annotated_fields(held_by(hosts[0].hint))["when"]) if hosts else ()
        for place, moment, optional in product(hosts, moments, (False, True)):
            name = f"{place.name}: {'optional' if optional else 'compulsory'} at {moment!r}"
            yield name, partial(self._ability_works, place, moment, optional)
        for kind in self._kinds((Outcome, Condition, Cost)):
            at_home = sorted(hosts, key=lambda place, kind=kind: -self._count(place, kind))
            for moment in moments:
                there = [*product(at_home, [moment], (False, True))]
                yield f"an ability at {moment!r}: {kind.tag}", partial(self._clause, there, kind)
            used = [each.when for each in self._abilities if any(find_all(kind, each))]
            used += [each.when for each in self._abilities]
            for wide in (place for place in self._wide if is_a(place.hint, Ability)):
                sorts = [p for p in hosts if p.path == wide.path and p.keys[0] in wide.keys]
                there = [
                    (p, m, o) for m in dict.fromkeys(used) for p in sorts for o in (False, True)
                ]
                yield f"{wide.name}: {kind.tag}", partial(self._clause, there, kind)

    def _count(self, place, kind):
        """How often the game's own cards of this sort have that clause."""
        return len([*find_all(kind, [self.cards[key] for key in place.keys])])

    def _with_ability(self, place, moment, optional, outcome, **terms):
        """It is aimed as the game's own ability with that outcome is."""
        kind, do = held_by(place.hint), attrs.evolve(outcome)
        home = next((a for a in self._abilities if outcome in find_all(Outcome, a)), None)
        terms |= {name: getattr(home, name) for name in ("target", "range") if hasattr(home, name)}
        terms |= {"label": "generated"} if "label" in annotated_fields(kind) else {}
        new = kind(when=moment, optional=optional, do=(do,), **terms)
        cards = place.written(self.cards, lambda old: (*old, new) if type(old) is tuple else new)
        return Draft(cards, next(iter(new.costs), do))

    def _ability_works(self, *setting):
        drafts = (self._with_ability(*setting, outcome) for outcome in self._plain(setting[1]))
        return self.trials.verdict(drafts, (setting[0].name, setting[1]), setting[1])

    def _clause(self, settings, kind):
        """In the first few of these settings in which any ability works."""

        def drafts():
            works = (each for each in settings if self._ability_works(*each).says == PLAYS)
            for setting in islice(works, _HOSTS):
                plain = self._ability_works(*setting).draft.muted
                for record in map(attrs.evolve, self._samples(kind)):
                    if isinstance(record, Outcome):
                        yield self._with_ability(*setting, record)
                    else:
                        part = "costs" if isinstance(record, Cost) else "conditions"
                        yield self._with_ability(*setting, plain, **{part: (record,)})

        return self.trials.verdict(drafts(), kind, settings[0][1])
